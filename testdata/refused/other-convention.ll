; ERROR: does not know the calling convention `71`
target triple = "spir64"
define ptx_kernel void @k() { ret void }
