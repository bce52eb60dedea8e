; A bfloat is never taken for a half.
; LAUNCH: 1 1 out:1 float:1000
; GIVES: 999424
target triple = "spir64-unknown-unknown"
define spir_kernel void @k(ptr addrspace(1) %out, float %x) {
  %b = fptrunc float %x to bfloat
  %m = fmul bfloat %b, %b
  %f = fpext bfloat %m to float
  %i = fptosi float %f to i64
  store i64 %i, ptr addrspace(1) %out
  ret void
}
