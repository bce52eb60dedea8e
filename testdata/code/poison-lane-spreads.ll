; A poison lane must not spoil the bytes of its neighbour.
; LAUNCH: 1 1 out:1 i64:0
; GIVES: 77
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %out, i64 %z) {
  %m = alloca i64, align 8
  %t = trunc i64 %z to i24
  %x = add i24 %t, 77
  %v = insertelement <2 x i24> poison, i24 %x, i32 0
  %w = shufflevector <2 x i24> %v, <2 x i24> poison, <2 x i32> <i32 0, i32 poison>
  store <2 x i24> %w, ptr %m
  %e = load i8, ptr %m
  %r = zext i8 %e to i64
  store i64 %r, ptr addrspace(1) %out
  ret void
}
