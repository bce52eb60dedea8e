; An accuracy that is demanded, and one that is permitted.
; SPIRV: FPMaxErrorDecorationINTEL 0.5
; SPIRV: FPMaxErrorDecorationINTEL 2.5
target triple = "spir64"
declare float @llvm.fpbuiltin.sqrt.f32(float)
define spir_kernel void @k(ptr addrspace(1) %out, float %a) {
  %s = call float @llvm.fpbuiltin.sqrt.f32(float %a) #0
  %d = fdiv float %s, %a, !fpmath !0
  store float %d, ptr addrspace(1) %out
  ret void
}
attributes #0 = { "fpbuiltin-max-error"="0.5" }
!0 = !{float 2.5}
