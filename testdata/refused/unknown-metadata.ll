; ERROR: does not know the metadata `colour`, in 'k'
target triple = "spir64"
define spir_kernel void @k() { ret void, !colour !{} }
