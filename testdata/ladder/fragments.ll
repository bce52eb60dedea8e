; A struct with one location for each member, of which two must be computed. This file is its own source, because
; clang gives up on the fragments of OpenCL C variables.
; LAUNCH: 1 1 out:1 i64:3 i32:-7
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i64 %a, i32 %n) !dbg !4 {
    #dbg_value(i64 %a, !7, !DIExpression(DW_OP_constu, 11, DW_OP_mul, DW_OP_stack_value, DW_OP_LLVM_fragment, 0, 64), !13)
    #dbg_value(i32 %n, !7, !DIExpression(DW_OP_constu, 1, DW_OP_shl, DW_OP_stack_value, DW_OP_LLVM_fragment, 64, 32), !13)
    #dbg_value(i32 9, !7, !DIExpression(DW_OP_LLVM_fragment, 96, 32), !13)
  store volatile i64 1, ptr addrspace(1) %out, !dbg !13 ; // pieces.whole = 33; pieces.part = -14; pieces.known = 9
    #dbg_value(i32 %n, !7, !DIExpression(DW_OP_constu, 4, DW_OP_mul, DW_OP_stack_value, DW_OP_LLVM_fragment, 64, 32), !14)
  store volatile i64 2, ptr addrspace(1) %out, !dbg !14 ; // pieces.whole = 33; pieces.part = -28; pieces.known = 9
  ret void, !dbg !14
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "fragments.ll", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 6, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocalVariable(name: "pieces", scope: !4, file: !1, line: 7, type: !8)
!8 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Pieces", file: !1, line: 1, size: 128, elements: !{!9, !10, !11})
!9 = !DIDerivedType(tag: DW_TAG_member, name: "whole", scope: !8, baseType: !5, size: 64)
!10 = !DIDerivedType(tag: DW_TAG_member, name: "part", scope: !8, baseType: !6, size: 32, offset: 64)
!11 = !DIDerivedType(tag: DW_TAG_member, name: "known", scope: !8, baseType: !6, size: 32, offset: 96)
!13 = !DILocation(line: 10, column: 3, scope: !4)
!14 = !DILocation(line: 12, column: 3, scope: !4)
