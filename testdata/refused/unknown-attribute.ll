; ERROR: does not know the attribute `colour`, in 'k'
target triple = "spir64"
define spir_kernel void @k() "colour"="teal" { ret void }
