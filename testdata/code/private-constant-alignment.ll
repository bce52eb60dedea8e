; A function's copy of a private global keeps its alignment.
; LAUNCH: 1 1 out:2 i64:0
; GIVES: 0 22
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"
@a = private unnamed_addr constant [4 x i64] [i64 11, i64 22, i64 33, i64 44], align 128
define spir_kernel void @k(ptr addrspace(1) %out, i64 %z) {
  %i = ptrtoint ptr @a to i64
  %j = add i64 %i, %z
  %r = and i64 %j, 127
  store volatile i64 %r, ptr addrspace(1) %out
  %q = getelementptr <4 x i64>, ptr @a, i64 %z
  %v = load volatile <4 x i64>, ptr %q, align 32
  %e = extractelement <4 x i64> %v, i32 1
  %o = getelementptr i64, ptr addrspace(1) %out, i64 1
  store i64 %e, ptr addrspace(1) %o
  ret void
}
