; Enumerators that do not fit an unsigned 32-bit word. Mask::Low is 1, Mask::High is 0x100000001, Mask::All is
; 0xFFFFFFFFFFFFFFFF and Step::Back is -3. An enumerator that a set cannot hold is left out and reported; High
; never appears as 1. Variable mask reads 0x100000001 and step reads Back.
; RULES: type-meaning constant-operand
; ARGUMENTS: [] 1
; AT 6: mask = 0x100000001
; AT 6: enumerator(mask) = High or unavailable
; AT 6: step = -3
; AT 6: enumerator(step) = Back

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
    #dbg_value(i64 4294967297, !6, !DIExpression(), !17)
    #dbg_value(i32 -3, !7, !DIExpression(), !18)
  store i32 %n, ptr addrspace(1) %out, align 4, !dbg !19
  ret void, !dbg !20
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, producer: "case", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !{!8, !12})
!1 = !DIFile(filename: "big-enumerators.cpp", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 3, type: !5, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null, !14, !15})
!6 = !DILocalVariable(name: "mask", scope: !4, file: !1, line: 4, type: !8)
!7 = !DILocalVariable(name: "step", scope: !4, file: !1, line: 5, type: !12)
!8 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Mask", file: !1, line: 1, baseType: !16, size: 64, flags: DIFlagEnumClass, elements: !{!9, !10, !11})
!9 = !DIEnumerator(name: "Low", value: 1, isUnsigned: true)
!10 = !DIEnumerator(name: "High", value: 4294967297, isUnsigned: true)
!11 = !DIEnumerator(name: "All", value: 18446744073709551615, isUnsigned: true)
!12 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Step", file: !1, line: 2, baseType: !15, size: 32, flags: DIFlagEnumClass, elements: !{!13})
!13 = !DIEnumerator(name: "Back", value: -3)
!14 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !15, size: 64, dwarfAddressSpace: 1)
!15 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!16 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!17 = !DILocation(line: 4, column: 3, scope: !4)
!18 = !DILocation(line: 5, column: 3, scope: !4)
!19 = !DILocation(line: 6, column: 3, scope: !4)
!20 = !DILocation(line: 7, column: 3, scope: !4)

; CHECK: #dbg_value(i32 1, ![[mask:[0-9]+]], !DIExpression(DW_OP_LLVM_fragment, 0, 32)
; CHECK: #dbg_value(i32 1, ![[mask]], !DIExpression(DW_OP_LLVM_fragment, 32, 32)
; CHECK: #dbg_value(i32 -3, ![[step:[0-9]+]], !DIExpression()
; CHECK: !DIEnumerator(name: "Low", value: 1)
; CHECK-NOT: High
; CHECK: name: "Step", file: !{{[0-9]+}}, line: 2, size: 32
; CHECK: !DIEnumerator(name: "Back", value: 4294967293)
; REPORT: enumerator 'High' is left out
; REPORT: enumerator 'All' is left out
