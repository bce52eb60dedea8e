; Each `syncscope` is one of SPIR-V's scopes.
; SPIRV: OpMemoryBarrier %uint_4 %uint_770
; SPIRV: OpMemoryBarrier %uint_3 %uint_772
; SPIRV: OpMemoryBarrier %uint_2 %uint_776
; SPIRV: OpMemoryBarrier %uint_1 %uint_784
; SPIRV: OpMemoryBarrier %uint_0 %uint_784
target triple = "spir64"
define spir_kernel void @k() {
  fence syncscope("singlethread") acquire
  fence syncscope("subgroup") release
  fence syncscope("workgroup") acq_rel
  fence syncscope("device") seq_cst
  fence seq_cst
  ret void
}
