; A length is unsigned, and an index of SPIR-V is not.
; LAUNCH: 1 1 out:1 i64:0
; GIVES: 72340172838076673
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %out, i64 %z) {
  %n = trunc i64 %z to i8
  %m = add i8 %n, -56
  %a = alloca [512 x i8]
  call void @llvm.memset.p0.i32(ptr %a, i8 0, i32 512, i1 false)
  %p = getelementptr i8, ptr %a, i64 256
  call void @llvm.memset.p0.i8(ptr %p, i8 1, i8 %m, i1 false)
  %q = getelementptr i8, ptr %p, i64 190
  %r = load i64, ptr %q, align 1
  store i64 %r, ptr addrspace(1) %out
  ret void
}
