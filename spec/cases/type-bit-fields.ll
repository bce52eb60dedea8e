; Bit fields have an offset and a size in bits. Only the .200 draft has a flag for them.
; RULES: type-meaning known-flags
; ARGUMENTS: [] [0x2FD]
; AT 3: x.low = 5 or unavailable except in nonsemantic-200
; AT 3: x.middle = -1 or unavailable except in nonsemantic-200
; AT 3: x.high = 2 or unavailable except in nonsemantic-200

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) !dbg !4 {
entry:
    #dbg_value(ptr addrspace(1) %in, !6, !DIExpression(DW_OP_deref), !7)
  store volatile i32 1, ptr addrspace(1) %out, align 4, !dbg !8
  ret void, !dbg !9
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "type-bit-fields.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null})
!6 = !DILocalVariable(name: "x", scope: !4, file: !1, line: 2, type: !10)
!7 = !DILocation(line: 2, column: 3, scope: !4)
!8 = !DILocation(line: 3, column: 3, scope: !4)
!9 = !DILocation(line: 20, column: 3, scope: !4)
!10 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Bits", file: !1, line: 1, size: 32, elements: !{!11, !12, !13})
!11 = !DIDerivedType(tag: DW_TAG_member, name: "low", scope: !10, file: !1, line: 1, baseType: !14, size: 3, offset: 0, flags: DIFlagBitField, extraData: i64 0)
!12 = !DIDerivedType(tag: DW_TAG_member, name: "middle", scope: !10, file: !1, line: 1, baseType: !15, size: 5, offset: 3, flags: DIFlagBitField, extraData: i64 0)
!13 = !DIDerivedType(tag: DW_TAG_member, name: "high", scope: !10, file: !1, line: 1, baseType: !14, size: 4, offset: 8, flags: DIFlagBitField, extraData: i64 0)
!14 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!15 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
