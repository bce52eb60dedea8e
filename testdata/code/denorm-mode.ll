; This mode is in the core of SPIR-V 1.4.
; SPIRV: Version: 1.4
; SPIRV-NOT: OpExtension
; SPIRV: DenormPreserve 32
target triple = "spir64"
define spir_kernel void @k() { ret void }
!spirv.ExecutionMode = !{!0}
!0 = !{ptr @k, i32 4459, i32 32}
