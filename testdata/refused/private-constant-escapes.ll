; Each function has its own copy of a private global, which a returned address would outlive.
; ERROR: a private global whose address outlives its use in a function, in 'table'
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"
@a = private unnamed_addr constant [4 x i64] [i64 11, i64 22, i64 33, i64 44], align 8
define internal spir_func ptr @table() noinline {
  ret ptr @a
}
define internal spir_func i64 @use(ptr %p, i64 %z) noinline {
  %t = alloca [32 x i64]
  call void @llvm.memset.p0.i64(ptr %t, i8 0, i64 256, i1 true)
  %q = getelementptr i64, ptr %p, i64 %z
  %v = load i64, ptr %q
  ret i64 %v
}
define spir_kernel void @k(ptr addrspace(1) %out, i64 %z) {
  %p = call spir_func ptr @table()
  %v = call spir_func i64 @use(ptr %p, i64 %z)
  store i64 %v, ptr addrspace(1) %out
  ret void
}
