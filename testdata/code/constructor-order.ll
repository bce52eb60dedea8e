; Constructors run by their priorities.
; OPTIMIZED: without its optimizer, Intel's CPU driver crashes on any constructor, llvm-spirv's too.
; LAUNCH: 1 1 out:1
; GIVES: 12
target triple = "spir64"
@g = addrspace(1) global i64 0
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 200, ptr @second, ptr null }, { i32, ptr, ptr } { i32 100, ptr @first, ptr null }]
define internal spir_kernel void @second() {
  %old = load i64, ptr addrspace(1) @g
  %new = add i64 %old, 2
  store i64 %new, ptr addrspace(1) @g
  ret void
}
define internal spir_func void @first() {
  store i64 10, ptr addrspace(1) @g
  ret void
}
define spir_kernel void @k(ptr addrspace(1) %out) {
  %v = load i64, ptr addrspace(1) @g
  %o0 = getelementptr i64, ptr addrspace(1) %out, i64 0
  store i64 %v, ptr addrspace(1) %o0
  ret void
}
