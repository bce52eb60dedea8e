; No entry point is called, through an alias either.
; LAUNCH: 1 1
target triple = "spir64"
@a = internal alias void (), ptr @inner
define spir_kernel void @inner() { ret void }
define spir_kernel void @k() { call spir_func void @a()
  ret void }
