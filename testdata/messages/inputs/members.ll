; Virtual bases, of a class in the compiled file and of one in a header.

target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %a, i32 %b) !dbg !4 {
    #dbg_value(ptr addrspace(1) %out, !10, !DIExpression(DW_OP_deref), !DILocation(line: 2, column: 7, scope: !4))
    #dbg_value(ptr addrspace(1) %out, !11, !DIExpression(DW_OP_deref), !DILocation(line: 3, column: 7, scope: !4))
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "members.cpp", directory: "testdata/messages/inputs")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!10 = !DILocalVariable(name: "own", scope: !4, file: !1, line: 2, type: !12)
!11 = !DILocalVariable(name: "included", scope: !4, file: !1, line: 3, type: !14)
!12 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Own", file: !1, line: 10, size: 64, elements: !{!13})
!13 = !DIDerivedType(tag: DW_TAG_inheritance, scope: !12, baseType: !16, flags: DIFlagVirtual)
!14 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Included", file: !17, line: 20, size: 64, elements: !{!15})
!15 = !DIDerivedType(tag: DW_TAG_inheritance, scope: !14, baseType: !16, flags: DIFlagVirtual)
!16 = !DICompositeType(tag: DW_TAG_structure_type, name: "Base", file: !17, line: 5, size: 8, elements: !{})
!17 = !DIFile(filename: "library.h", directory: "testdata/messages/inputs")
