; Metadata becomes execution modes and decorations.
; SPIRV-DAG: LocalSize 4 2 1
; SPIRV-DAG: LocalSizeHint 2 1 1
; SPIRV-DAG: SubgroupSize 8
; SPIRV-DAG: VecTypeHint 262149
; SPIRV-DAG: SubgroupsPerWorkgroup 2
; SPIRV-DAG: OpDecorate %g Volatile
; SPIRV-DAG: OpDecorate %out Restrict
target triple = "spir64"
@g = addrspace(1) global i32 0, !spirv.Decorations !{!{i32 21}}
define spir_kernel void @k(ptr addrspace(1) %out) !reqd_work_group_size !{i32 4, i32 2} !work_group_size_hint !{i32 2} !intel_reqd_sub_group_size !{i32 8} !vec_type_hint !{<4 x float> poison, i32 0} !spirv.ParameterDecorations !{!{!{i32 19}}} {
  ret void
}
!spirv.ExecutionMode = !{!0}
!0 = !{ptr @k, i32 36, i32 2}
