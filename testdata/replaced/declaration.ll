; A global's declaration must stay a derived type.

target triple = "spir64-unknown-unknown"

define spir_kernel void @k(i32 %n) !dbg !3 {
entry:
    #dbg_value(i32 %n, !6, !DIExpression(), !7)
  ret void, !dbg !7
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, emissionKind: FullDebug, globals: !{!8})
!1 = !DIFile(filename: "declaration.cpp", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{null})
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DILocalVariable(name: "x", scope: !3, file: !1, line: 2, type: !5)
!7 = !DILocation(line: 2, scope: !3)
!8 = !DIGlobalVariableExpression(var: !9, expr: !DIExpression())
!9 = distinct !DIGlobalVariable(name: "g", scope: !0, file: !1, line: 1, type: !5, isDefinition: true, declaration: !10)
!10 = !DIDerivedType(tag: DW_TAG_ptr_to_member_type, name: "g", baseType: !5)
