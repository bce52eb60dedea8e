; Six losses in source-lines.cl, on lines that make the caret hard to place.

target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %a, i32 %b) !dbg !4 {
    #dbg_value(!DIArgList(i32 %a, i32 %b), !10, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt, DW_OP_stack_value), !DILocation(line: 2, column: 7, scope: !4))
    #dbg_value(!DIArgList(i32 %a, i32 %b), !11, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt, DW_OP_stack_value), !DILocation(line: 3, column: 6, scope: !4))
    #dbg_value(!DIArgList(i32 %a, i32 %b), !12, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt, DW_OP_stack_value), !DILocation(line: 4, column: 23, scope: !4))
    #dbg_value(!DIArgList(i32 %a, i32 %b), !13, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt, DW_OP_stack_value), !DILocation(line: 5, column: 18, scope: !4))
    #dbg_value(!DIArgList(i32 %a, i32 %b), !14, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt, DW_OP_stack_value), !DILocation(line: 6, column: 0, scope: !4))
    #dbg_value(!DIArgList(i32 %a, i32 %b), !15, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt, DW_OP_stack_value), !DILocation(line: 99, column: 7, scope: !4))
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "source-lines.cl", directory: "testdata/messages/inputs")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!10 = !DILocalVariable(name: "spaces", scope: !4, file: !1, line: 2, type: !3)
!11 = !DILocalVariable(name: "tabs", scope: !4, file: !1, line: 3, type: !3)
!12 = !DILocalVariable(name: "wide", scope: !4, file: !1, line: 4, type: !3)
!13 = !DILocalVariable(name: "escape", scope: !4, file: !1, line: 5, type: !3)
!14 = !DILocalVariable(name: "no_column", scope: !4, file: !1, line: 6, type: !3)
!15 = !DILocalVariable(name: "past_the_end", scope: !4, file: !1, line: 99, type: !3)
