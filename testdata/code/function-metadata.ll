; What metadata says about a kernel and an address.
; CONVERT: --extensions=+all
; SPIRV-DAG: MaxWorkgroupSizeINTEL 8 1 1
; SPIRV-DAG: MaximumRegistersINTEL 256
; SPIRV-DAG: UserSemantic "num-thread-per-eu 4"
; SPIRV-DAG: UserSemantic "mine"
; SPIRV-DAG: Alignment 64
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %out) !RegisterAllocMode !0 !MaximumRegisters !5 !max_work_group_size !1 !spirv.Decorations !2 {
  %p = getelementptr i64, ptr addrspace(1) %out, i64 8, !spirv.Decorations !6
  store i64 1, ptr addrspace(1) %p
  ret void
}
!0 = !{i32 2}
!1 = !{i32 8, i32 1, i32 1}
!2 = !{!3}
!3 = !{i32 5635, !"mine"}
!5 = !{i32 256}
!6 = !{!7}
!7 = !{i32 44, i32 64}
