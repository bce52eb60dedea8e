; ERROR: disan cannot convert function pointers, in 'k'
target triple = "spir64"

define spir_kernel void @k(ptr %callee) {
  call spir_func void %callee()
  ret void
}
