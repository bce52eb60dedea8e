; Only a record names the global, which the code could not use. That must not break the build.
target triple = "spir64"
@g = internal global i32 0
define spir_kernel void @k() !dbg !3 {
  #dbg_value(ptr @g, !7, !DIExpression(), !6)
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
!8 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !5, size: 64)

; WARNING: variable 'p' is shown as optimized out
