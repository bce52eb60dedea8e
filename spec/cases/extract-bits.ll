; Bit fields read out of a packed word with DW_OP_LLVM_extract_bits_zext and _sext, which no debug set has.
; With n = 0xF50, variable mode (bits 4-7) reads 5 and variable delta (bits 8-11, signed) reads -1, or they
; are unavailable; neither ever reads 0xF50.
; RULES: known-operation operation-meaning
; ARGUMENTS: [] 0xF50
; AT 4: mode = 5 or unavailable
; AT 4: delta = -1 or unavailable

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
    #dbg_value(i32 %n, !6, !DIExpression(DW_OP_LLVM_extract_bits_zext, 4, 4), !11)
    #dbg_value(i32 %n, !7, !DIExpression(DW_OP_LLVM_extract_bits_sext, 8, 4), !12)
  store i32 %n, ptr addrspace(1) %out, align 4, !dbg !13
  ret void, !dbg !14
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "extract-bits.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null, !8, !9})
!6 = !DILocalVariable(name: "mode", scope: !4, file: !1, line: 2, type: !10)
!7 = !DILocalVariable(name: "delta", scope: !4, file: !1, line: 3, type: !9)
!8 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !9, size: 64, dwarfAddressSpace: 1)
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!11 = !DILocation(line: 2, column: 3, scope: !4)
!12 = !DILocation(line: 3, column: 3, scope: !4)
!13 = !DILocation(line: 4, column: 3, scope: !4)
!14 = !DILocation(line: 5, column: 3, scope: !4)

; CHECK: lshr i32 %n, 4
; CHECK: and i32 {{.*}}, 15
; CHECK: store {{.*}}, ptr [[mode_slot:%[0-9]+]]
; CHECK: lshr i32 %n, 8
; CHECK: ashr i32 {{.*}}, 28
; CHECK: store {{.*}}, ptr [[delta_slot:%[0-9]+]]
; CHECK: #dbg_declare(ptr [[mode_slot]], ![[mode:[0-9]+]], !DIExpression()
; CHECK: #dbg_declare(ptr [[delta_slot]], ![[delta:[0-9]+]], !DIExpression()
; CHECK-DAG: ![[mode]] = !DILocalVariable(name: "mode"
; CHECK-DAG: ![[delta]] = !DILocalVariable(name: "delta"
