; Each function gets a copy of this global, so it is described by its value.
target triple = "spir64"
@g = internal constant i32 7, !dbg !7
define spir_kernel void @k(ptr addrspace(1) %o) !dbg !3 {
  %v = load volatile i32, ptr @g, !dbg !6
  store i32 %v, ptr addrspace(1) %o, !dbg !6
  ret void, !dbg !6
}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug, globals: !{!7})
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!1 = !DIFile(filename: "a.cl", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{null})
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DILocation(line: 2, scope: !3)
!7 = !DIGlobalVariableExpression(var: !8, expr: !DIExpression())
!8 = distinct !DIGlobalVariable(name: "g", scope: !0, file: !1, line: 1, type: !5, isLocal: true, isDefinition: true)

; SPIRV: DebugGlobalVariable {{.*}} %uint_7
