; The value covers more bits than a fragment can count.
target triple = "spir64"
define spir_func void @k([600000000 x i8] %a) !dbg !3 {
  #dbg_value([600000000 x i8] %a, !7, !DIExpression(), !6)
  ret void, !dbg !6
}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!1 = !DIFile(filename: "a.cl", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{null})
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DILocation(line: 2, scope: !3)
!7 = !DILocalVariable(name: "p", scope: !3, file: !1, line: 2, type: !8)
!8 = !DICompositeType(tag: DW_TAG_structure_type, name: "S", size: 9600000000, elements: !{})

; WARNING: variable 'p' is shown as optimized out
; REPORT: type 'S' in variable 'p' is shown without its content
