; Two losses more than the default cap.

target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %a, i32 %b) !dbg !4 {
    #dbg_value(!DIArgList(i32 %a, i32 %b), !10, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt, DW_OP_stack_value), !DILocation(line: 2, column: 7, scope: !4))
    #dbg_value(!DIArgList(i32 %a, i32 %b), !11, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt, DW_OP_stack_value), !DILocation(line: 3, column: 7, scope: !4))
    #dbg_value(!DIArgList(i32 %a, i32 %b), !12, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt, DW_OP_stack_value), !DILocation(line: 4, column: 7, scope: !4))
    #dbg_value(!DIArgList(i32 %a, i32 %b), !13, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt, DW_OP_stack_value), !DILocation(line: 5, column: 7, scope: !4))
    #dbg_value(!DIArgList(i32 %a, i32 %b), !14, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt, DW_OP_stack_value), !DILocation(line: 6, column: 7, scope: !4))
    #dbg_value(!DIArgList(i32 %a, i32 %b), !15, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt, DW_OP_stack_value), !DILocation(line: 7, column: 7, scope: !4))
    #dbg_value(!DIArgList(i32 %a, i32 %b), !16, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt, DW_OP_stack_value), !DILocation(line: 8, column: 7, scope: !4))
    #dbg_value(!DIArgList(i32 %a, i32 %b), !17, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt, DW_OP_stack_value), !DILocation(line: 9, column: 7, scope: !4))
    #dbg_value(!DIArgList(i32 %a, i32 %b), !18, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt, DW_OP_stack_value), !DILocation(line: 10, column: 7, scope: !4))
    #dbg_value(!DIArgList(i32 %a, i32 %b), !19, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt, DW_OP_stack_value), !DILocation(line: 11, column: 7, scope: !4))
    #dbg_value(!DIArgList(i32 %a, i32 %b), !20, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt, DW_OP_stack_value), !DILocation(line: 12, column: 7, scope: !4))
    #dbg_value(!DIArgList(i32 %a, i32 %b), !21, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt, DW_OP_stack_value), !DILocation(line: 13, column: 7, scope: !4))
    #dbg_value(!DIArgList(i32 %a, i32 %b), !22, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt, DW_OP_stack_value), !DILocation(line: 14, column: 7, scope: !4))
    #dbg_value(!DIArgList(i32 %a, i32 %b), !23, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt, DW_OP_stack_value), !DILocation(line: 15, column: 7, scope: !4))
    #dbg_value(!DIArgList(i32 %a, i32 %b), !24, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt, DW_OP_stack_value), !DILocation(line: 16, column: 7, scope: !4))
    #dbg_value(!DIArgList(i32 %a, i32 %b), !25, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt, DW_OP_stack_value), !DILocation(line: 17, column: 7, scope: !4))
    #dbg_value(!DIArgList(i32 %a, i32 %b), !26, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt, DW_OP_stack_value), !DILocation(line: 18, column: 7, scope: !4))
    #dbg_value(!DIArgList(i32 %a, i32 %b), !27, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt, DW_OP_stack_value), !DILocation(line: 19, column: 7, scope: !4))
    #dbg_value(!DIArgList(i32 %a, i32 %b), !28, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt, DW_OP_stack_value), !DILocation(line: 20, column: 7, scope: !4))
    #dbg_value(!DIArgList(i32 %a, i32 %b), !29, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt, DW_OP_stack_value), !DILocation(line: 21, column: 7, scope: !4))
    #dbg_value(!DIArgList(i32 %a, i32 %b), !30, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt, DW_OP_stack_value), !DILocation(line: 22, column: 7, scope: !4))
    #dbg_value(!DIArgList(i32 %a, i32 %b), !31, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt, DW_OP_stack_value), !DILocation(line: 23, column: 7, scope: !4))
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "many.cpp", directory: "testdata/messages/inputs")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!10 = !DILocalVariable(name: "v1", scope: !4, file: !1, line: 2, type: !3)
!11 = !DILocalVariable(name: "v2", scope: !4, file: !1, line: 3, type: !3)
!12 = !DILocalVariable(name: "v3", scope: !4, file: !1, line: 4, type: !3)
!13 = !DILocalVariable(name: "v4", scope: !4, file: !1, line: 5, type: !3)
!14 = !DILocalVariable(name: "v5", scope: !4, file: !1, line: 6, type: !3)
!15 = !DILocalVariable(name: "v6", scope: !4, file: !1, line: 7, type: !3)
!16 = !DILocalVariable(name: "v7", scope: !4, file: !1, line: 8, type: !3)
!17 = !DILocalVariable(name: "v8", scope: !4, file: !1, line: 9, type: !3)
!18 = !DILocalVariable(name: "v9", scope: !4, file: !1, line: 10, type: !3)
!19 = !DILocalVariable(name: "v10", scope: !4, file: !1, line: 11, type: !3)
!20 = !DILocalVariable(name: "v11", scope: !4, file: !1, line: 12, type: !3)
!21 = !DILocalVariable(name: "v12", scope: !4, file: !1, line: 13, type: !3)
!22 = !DILocalVariable(name: "v13", scope: !4, file: !1, line: 14, type: !3)
!23 = !DILocalVariable(name: "v14", scope: !4, file: !1, line: 15, type: !3)
!24 = !DILocalVariable(name: "v15", scope: !4, file: !1, line: 16, type: !3)
!25 = !DILocalVariable(name: "v16", scope: !4, file: !1, line: 17, type: !3)
!26 = !DILocalVariable(name: "v17", scope: !4, file: !1, line: 18, type: !3)
!27 = !DILocalVariable(name: "v18", scope: !4, file: !1, line: 19, type: !3)
!28 = !DILocalVariable(name: "v19", scope: !4, file: !1, line: 20, type: !3)
!29 = !DILocalVariable(name: "v20", scope: !4, file: !1, line: 21, type: !3)
!30 = !DILocalVariable(name: "v21", scope: !4, file: !1, line: 22, type: !3)
!31 = !DILocalVariable(name: "v22", scope: !4, file: !1, line: 23, type: !3)
