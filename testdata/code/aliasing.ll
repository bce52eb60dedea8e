; Alias scopes are passed on where the extension is allowed.
; CONVERT: --extensions=+SPV_INTEL_memory_access_aliasing
; SPIRV: [[LIST:%.*]] = OpAliasScopeListDeclINTEL
; SPIRV: OpLoad {{.*}} Aligned|Nontemporal|AliasScopeINTELMask 8 [[LIST]]
; SPIRV: OpStore {{.*}} Aligned|NoAliasINTELMask 8 [[LIST]]
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %v = load i64, ptr addrspace(1) %in, align 8, !alias.scope !0, !nontemporal !{i32 1}
  store i64 %v, ptr addrspace(1) %out, align 8, !noalias !0
  ret void
}
!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
