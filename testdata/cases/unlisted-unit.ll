; The module lists no unit, the function lies in itself, and a block has a column but no line.

target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !3 {
entry:
    #dbg_value(i32 %n, !6, !DIExpression(), !7)
  store i32 %n, ptr addrspace(1) %out, align 4, !dbg !7
  ret void, !dbg !7
}

!llvm.dbg.cu = !{}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "unlisted-unit.cl", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", scope: !3, file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{null})
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DILocalVariable(name: "x", scope: !3, file: !1, line: 2, type: !5)
!7 = !DILocation(line: 2, scope: !8)
!8 = distinct !DILexicalBlock(scope: !3, file: !1, column: 3)

; RECORDS: #dbg_value(i32 %n,
; WARNING: the debug info is invalid, and only its sound parts are kept
