; gdb takes a type of one bit for one of no size, and shows it as false.
target triple = "spir64-unknown-unknown"
define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
    #dbg_value(ptr addrspace(1) %out, !12, !DIExpression(), !20)
    #dbg_value(i32 %n, !13, !DIExpression(), !20)
  %m = call i32 @llvm.smax.i32(i32 %n, i32 0), !dbg !22
    #dbg_value(i32 %m, !14, !DIExpression(DW_OP_constu, 2, DW_OP_shl, DW_OP_constu, 3, DW_OP_or, DW_OP_stack_value), !21)
    #dbg_value(i32 %m, !15, !DIExpression(DW_OP_constu, 64, DW_OP_ne, DW_OP_stack_value), !21)
  %w = sext i32 %m to i64, !dbg !21
  store i64 %w, ptr addrspace(1) %out, !dbg !23
  ret void, !dbg !23
}
!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, producer: "dsl", isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "add.py", directory: "")
!2 = !DIFile(filename: "<unknown>", directory: "<unknown>")
!3 = !DIFile(filename: "lib.py", directory: "/site")
!4 = distinct !DISubprogram(name: "k", linkageName: "k", scope: !1, file: !1, line: 2, type: !5, scopeLine: 2, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !{!12, !13})
!5 = !DISubroutineType(cc: DW_CC_normal, types: !{null, !7, !6})
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "pointer", baseType: !8, size: 64, dwarfAddressSpace: 1)
!8 = !DIBasicType(name: "unknown_type", encoding: DW_ATE_signed)
!9 = !DIBasicType(name: "bool", size: 1, encoding: DW_ATE_boolean)
!10 = distinct !DILexicalBlockFile(scope: !4, file: !3, discriminator: 0)
!12 = !DILocalVariable(name: "out", arg: 1, scope: !4, file: !1, line: 2, type: !7)
!13 = !DILocalVariable(name: "n", arg: 2, scope: !4, file: !1, line: 2, type: !6)
!14 = !DILocalVariable(name: "offset", scope: !4, file: !2, type: !6)
!15 = !DILocalVariable(name: "inside", scope: !4, file: !2, type: !9)
!20 = !DILocation(line: 2, scope: !4)
!21 = !DILocation(line: 4, column: 9, scope: !4)
!22 = !DILocation(line: 40, column: 11, scope: !10, inlinedAt: !21)
!23 = !DILocation(line: 5, column: 4, scope: !4)
!llvm.module.flags = !{!90, !91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!91 = !{i32 2, !"Dwarf Version", i32 4}

; CHECK: !DIBasicType(name: "bool", size: 8,
