; Memory of halves needs only Float16Buffer, so a record may not name a half.
target triple = "spir64"
define spir_kernel void @k() !dbg !3 {
  %m = alloca half
  #dbg_value(half 1.0, !7, !DIExpression(), !6)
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
!7 = !DILocalVariable(name: "h", scope: !3, file: !1, line: 2, type: !8)
!8 = !DIBasicType(name: "half", size: 16, encoding: DW_ATE_float)

; CHECK: #dbg_
