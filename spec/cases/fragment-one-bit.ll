; A fragment of one bit, as the optimizer leaves of a flag.
; RULES: fragment-meaning fragment-bounds
; ARGUMENTS: [] 3
; AT 3: f.high = 1 or unavailable except in nonsemantic-200
; AT 3: f.low = unavailable

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
  %c = icmp ne i32 %n, 0, !dbg !6
    #dbg_value(i1 %c, !7, !DIExpression(DW_OP_LLVM_fragment, 1, 1), !6)
  %z = zext i1 %c to i32, !dbg !8
  store i32 %z, ptr addrspace(1) %out, align 4, !dbg !8
  ret void, !dbg !9
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "fragment-one-bit.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null})
!6 = !DILocation(line: 2, column: 3, scope: !4)
!7 = !DILocalVariable(name: "f", scope: !4, file: !1, line: 2, type: !10)
!8 = !DILocation(line: 3, column: 3, scope: !4)
!9 = !DILocation(line: 20, column: 3, scope: !4)
!10 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Flags", file: !1, line: 1, size: 32, elements: !{!11, !12})
!11 = !DIDerivedType(tag: DW_TAG_member, name: "low", scope: !10, file: !1, line: 1, baseType: !13, size: 1, offset: 0, flags: DIFlagBitField, extraData: i64 0)
!12 = !DIDerivedType(tag: DW_TAG_member, name: "high", scope: !10, file: !1, line: 1, baseType: !13, size: 1, offset: 1, flags: DIFlagBitField, extraData: i64 0)
!13 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
