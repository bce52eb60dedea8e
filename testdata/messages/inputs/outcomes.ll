; Each outcome of a location, in two functions, one of which exists only inlined.

target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %a, i32 %b) !dbg !4 {
    #dbg_value(i32 %a, !10, !DIExpression(), !DILocation(line: 2, column: 7, scope: !4))
    #dbg_value(i32 %a, !11, !DIExpression(DW_OP_constu, 3, DW_OP_mul, DW_OP_stack_value), !DILocation(line: 3, column: 7, scope: !4))
    #dbg_value(i32 6, !12, !DIExpression(DW_OP_constu, 7, DW_OP_mul, DW_OP_stack_value), !DILocation(line: 4, column: 7, scope: !4))
    #dbg_value(i32 %b, !14, !DIExpression(), !DILocation(line: 11, column: 7, scope: !13, inlinedAt: !16))
  store i32 %a, ptr addrspace(1) %out, !dbg !16
    #dbg_value(!DIArgList(i32 %a, i32 %b), !10, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt, DW_OP_stack_value), !DILocation(line: 6, column: 5, scope: !4))
    #dbg_value(i32 poison, !11, !DIExpression(), !DILocation(line: 7, column: 5, scope: !4))
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "outcomes.cpp", directory: "testdata/messages/inputs")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!10 = !DILocalVariable(name: "x", scope: !4, file: !1, line: 2, type: !3)
!11 = !DILocalVariable(name: "triple", scope: !4, file: !1, line: 3, type: !3)
!12 = !DILocalVariable(name: "answer", scope: !4, file: !1, line: 4, type: !3)
!13 = distinct !DISubprogram(name: "scale", linkageName: "_ZN4math5scaleEi", scope: !1, file: !1, line: 10, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !{!14, !15})
!14 = !DILocalVariable(name: "x", scope: !13, file: !1, line: 11, type: !3)
!15 = !DILocalVariable(arg: 1, scope: !13, file: !1, line: 10, type: !3)
!16 = !DILocation(line: 5, column: 3, scope: !4)
