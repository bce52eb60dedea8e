; Two instances of one template, which lose the same variable for the same reason.

target triple = "spir64-unknown-unknown"

define spir_func void @_Z5orderIiEvT_S0_(i32 %a, i32 %b) !dbg !4 {
    #dbg_value(!DIArgList(i32 %a, i32 %b), !10, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt, DW_OP_stack_value), !DILocation(line: 2, column: 8, scope: !4))
  ret void
}

define spir_func void @_Z5orderIjEvT_S0_(i32 %a, i32 %b) !dbg !5 {
    #dbg_value(!DIArgList(i32 %a, i32 %b), !11, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt, DW_OP_stack_value), !DILocation(line: 2, column: 8, scope: !5))
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "instances.cpp", directory: "testdata/messages/inputs")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "bool", size: 8, encoding: DW_ATE_boolean)
!4 = distinct !DISubprogram(name: "order<int>", scope: !1, file: !1, line: 1, type: !6, spFlags: DISPFlagDefinition, unit: !0)
!5 = distinct !DISubprogram(name: "order<unsigned int>", scope: !1, file: !1, line: 1, type: !6, spFlags: DISPFlagDefinition, unit: !0)
!6 = !DISubroutineType(types: !{null})
!10 = !DILocalVariable(name: "less", scope: !4, file: !1, line: 2, type: !3)
!11 = !DILocalVariable(name: "less", scope: !5, file: !1, line: 2, type: !3)
