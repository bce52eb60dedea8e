; Narrowing and widening casts that the optimizer folded into DW_OP_LLVM_convert pairs. With n = 0x100000005
; and s = -2, variable idx reads 5, wide reads -2 and bits reads 65534. Where a set has no conversion, each is
; either computed by other means or marked unavailable, never shown with another value.
; RULES: known-operation operation-meaning
; ARGUMENTS: [] 0x100000005 -2
; AT 5: idx = 5 or unavailable except in nonsemantic-200
; AT 5: wide = -2 or unavailable except in nonsemantic-200
; AT 5: bits = 65534 or unavailable except in nonsemantic-200

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i64 %n, i16 %s) !dbg !4 {
entry:
    #dbg_value(i64 %n, !6, !DIExpression(DW_OP_LLVM_convert, 64, DW_ATE_unsigned, DW_OP_LLVM_convert, 32, DW_ATE_unsigned, DW_OP_stack_value), !14)
    #dbg_value(i16 %s, !7, !DIExpression(DW_OP_LLVM_convert, 16, DW_ATE_signed, DW_OP_LLVM_convert, 64, DW_ATE_signed, DW_OP_stack_value), !15)
    #dbg_value(i16 %s, !8, !DIExpression(DW_OP_LLVM_convert, 16, DW_ATE_unsigned, DW_OP_LLVM_convert, 32, DW_ATE_unsigned, DW_OP_stack_value), !16)
  store i32 1, ptr addrspace(1) %out, align 4, !dbg !17
  ret void, !dbg !18
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "integer-conversion.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null, !9, !10, !11})
!6 = !DILocalVariable(name: "idx", scope: !4, file: !1, line: 2, type: !12)
!7 = !DILocalVariable(name: "wide", scope: !4, file: !1, line: 3, type: !10)
!8 = !DILocalVariable(name: "bits", scope: !4, file: !1, line: 4, type: !13)
!9 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !12, size: 64, dwarfAddressSpace: 1)
!10 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!11 = !DIBasicType(name: "short", size: 16, encoding: DW_ATE_signed)
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!14 = !DILocation(line: 2, column: 3, scope: !4)
!15 = !DILocation(line: 3, column: 3, scope: !4)
!16 = !DILocation(line: 4, column: 3, scope: !4)
!17 = !DILocation(line: 5, column: 3, scope: !4)
!18 = !DILocation(line: 6, column: 3, scope: !4)

; CHECK: trunc i64 %n to i32
; CHECK: store {{.*}}, ptr [[idx_slot:%[0-9]+]]
; CHECK: sext i32 {{.*}} to i64
; CHECK: store {{.*}}, ptr [[wide_slot:%[0-9]+]]
; CHECK: zext i16 %s to i32
; CHECK: store {{.*}}, ptr [[bits_slot:%[0-9]+]]
; CHECK: #dbg_declare(ptr [[idx_slot]], ![[idx:[0-9]+]], !DIExpression()
; CHECK: #dbg_declare(ptr [[wide_slot]], ![[wide:[0-9]+]], !DIExpression()
; CHECK: #dbg_declare(ptr [[bits_slot]], ![[bits:[0-9]+]], !DIExpression()
; CHECK-DAG: ![[idx]] = !DILocalVariable(name: "idx"
; CHECK-DAG: ![[wide]] = !DILocalVariable(name: "wide"
; CHECK-DAG: ![[bits]] = !DILocalVariable(name: "bits"
