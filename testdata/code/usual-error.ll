; A division with OpenCL's own accuracy needs no extension.
; CONVERT: --extensions=-all
; SPIRV-NOT: FPMaxError
; SPIRV: OpFDiv
target triple = "spir64"
declare float @llvm.fpbuiltin.fdiv.f32(float, float)
define spir_kernel void @k(ptr addrspace(1) %out, float %a, float %b) {
  %d = call float @llvm.fpbuiltin.fdiv.f32(float %a, float %b) "fpbuiltin-max-error"="2.5"
  store float %d, ptr addrspace(1) %out
  ret void
}
