; A base class and a static member have the class of a type, and neither is a type that was lost.
target triple = "spir64"
define spir_kernel void @k() !dbg !3 {
  %d = alloca i32
  #dbg_declare(ptr %d, !7, !DIExpression(), !6)
  ret void, !dbg !6
}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, emissionKind: FullDebug)
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!1 = !DIFile(filename: "a.cpp", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 3, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{null})
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DILocation(line: 4, scope: !3)
!7 = !DILocalVariable(name: "d", scope: !3, file: !1, line: 4, type: !8)
!8 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Derived", file: !1, line: 2, size: 32, elements: !{!9, !12})
!9 = !DIDerivedType(tag: DW_TAG_inheritance, scope: !8, baseType: !10)
!10 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Base", file: !1, line: 1, size: 32, elements: !{!11})
!11 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !10, file: !1, line: 1, baseType: !5, size: 32)
!12 = !DIDerivedType(tag: DW_TAG_variable, name: "count", scope: !8, file: !1, line: 2, baseType: !5, flags: DIFlagStaticMember)
