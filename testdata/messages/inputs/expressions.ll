; One variable for each way to lose an expression that no conformance case has.

target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %a, i16 %short, i64 %long, <8 x i1> %mask) !dbg !4 {
    #dbg_value(ptr addrspace(1) %out, !10, !DIExpression(DW_OP_deref, DW_OP_constu, 3, DW_OP_mul, DW_OP_stack_value), !DILocation(line: 2, column: 7, scope: !4))
    #dbg_value(<8 x i1> %mask, !11, !DIExpression(), !DILocation(line: 3, column: 7, scope: !4))
    #dbg_value(i128 1, !12, !DIExpression(DW_OP_constu, 3, DW_OP_mul, DW_OP_stack_value), !DILocation(line: 4, column: 7, scope: !4))
    #dbg_value(i16 %short, !13, !DIExpression(DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_stack_value), !DILocation(line: 5, column: 7, scope: !4))
    #dbg_value(!DIArgList(i32 %a, i16 %short), !14, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !DILocation(line: 6, column: 7, scope: !4))
    #dbg_value(i32 %a, !15, !DIExpression(DW_OP_deref), !DILocation(line: 7, column: 7, scope: !4))
    #dbg_value(ptr addrspace(1) %out, !16, !DIExpression(DW_OP_plus_uconst, 4), !DILocation(line: 8, column: 7, scope: !4))
    #dbg_value(i32 %a, !17, !DIExpression(DW_OP_constu, 0, DW_OP_div, DW_OP_stack_value), !DILocation(line: 9, column: 7, scope: !4))
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "expressions.cpp", directory: "testdata/messages/inputs")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!10 = !DILocalVariable(name: "loaded", scope: !4, file: !1, line: 2, type: !3)
!11 = !DILocalVariable(name: "mask", scope: !4, file: !1, line: 3, type: !3)
!12 = !DILocalVariable(name: "wide", scope: !4, file: !1, line: 4, type: !3)
!13 = !DILocalVariable(name: "widened", scope: !4, file: !1, line: 5, type: !3)
!14 = !DILocalVariable(name: "mixed", scope: !4, file: !1, line: 6, type: !3)
!15 = !DILocalVariable(name: "dereferenced", scope: !4, file: !1, line: 7, type: !3)
!16 = !DILocalVariable(name: "offset", scope: !4, file: !1, line: 8, type: !3)
!17 = !DILocalVariable(name: "quotient", scope: !4, file: !1, line: 9, type: !3)
