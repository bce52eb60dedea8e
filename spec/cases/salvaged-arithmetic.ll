; Arithmetic that the optimizer deleted and moved into expressions. With n = 13, variable before reads 12,
; triple reads 39, low reads 5, quarter reads 3 and flipped reads -14. Variable before uses only operations
; that every set has and is always kept; the others are right or unavailable.
; RULES: known-operation operation-meaning
; ARGUMENTS: [] 13
; AT 7: before = 12
; AT 7: triple = 39 or unavailable except in nonsemantic-200
; AT 7: low = 5 or unavailable except in nonsemantic-200
; AT 7: quarter = 3 or unavailable except in nonsemantic-200
; AT 7: flipped = -14 or unavailable except in nonsemantic-200

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
    #dbg_value(i32 %n, !6, !DIExpression(DW_OP_constu, 1, DW_OP_minus, DW_OP_stack_value), !13)
    #dbg_value(i32 %n, !7, !DIExpression(DW_OP_constu, 3, DW_OP_mul, DW_OP_stack_value), !14)
    #dbg_value(i32 %n, !8, !DIExpression(DW_OP_constu, 7, DW_OP_and, DW_OP_stack_value), !15)
    #dbg_value(i32 %n, !9, !DIExpression(DW_OP_constu, 2, DW_OP_shr, DW_OP_stack_value), !16)
    #dbg_value(i32 %n, !10, !DIExpression(DW_OP_not, DW_OP_stack_value), !17)
  store i32 %n, ptr addrspace(1) %out, align 4, !dbg !18
  ret void, !dbg !19
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "salvaged-arithmetic.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null, !11, !12})
!6 = !DILocalVariable(name: "before", scope: !4, file: !1, line: 2, type: !12)
!7 = !DILocalVariable(name: "triple", scope: !4, file: !1, line: 3, type: !12)
!8 = !DILocalVariable(name: "low", scope: !4, file: !1, line: 4, type: !12)
!9 = !DILocalVariable(name: "quarter", scope: !4, file: !1, line: 5, type: !12)
!10 = !DILocalVariable(name: "flipped", scope: !4, file: !1, line: 6, type: !12)
!11 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !12, size: 64, dwarfAddressSpace: 1)
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !DILocation(line: 2, column: 3, scope: !4)
!14 = !DILocation(line: 3, column: 3, scope: !4)
!15 = !DILocation(line: 4, column: 3, scope: !4)
!16 = !DILocation(line: 5, column: 3, scope: !4)
!17 = !DILocation(line: 6, column: 3, scope: !4)
!18 = !DILocation(line: 7, column: 3, scope: !4)
!19 = !DILocation(line: 8, column: 3, scope: !4)

; CHECK: mul i32 %n, 3
; CHECK: store {{.*}}, ptr [[triple_slot:%[0-9]+]]
; CHECK: and i32 %n, 7
; CHECK: store {{.*}}, ptr [[low_slot:%[0-9]+]]
; CHECK: lshr i32 %n, 2
; CHECK: store {{.*}}, ptr [[quarter_slot:%[0-9]+]]
; CHECK: xor i32 %n, -1
; CHECK: store {{.*}}, ptr [[flipped_slot:%[0-9]+]]
; CHECK: #dbg_declare(ptr [[triple_slot]], ![[triple:[0-9]+]], !DIExpression()
; CHECK: #dbg_declare(ptr [[low_slot]], ![[low:[0-9]+]], !DIExpression()
; CHECK: #dbg_declare(ptr [[quarter_slot]], ![[quarter:[0-9]+]], !DIExpression()
; CHECK: #dbg_declare(ptr [[flipped_slot]], ![[flipped:[0-9]+]], !DIExpression()
; CHECK-DAG: ![[triple]] = !DILocalVariable(name: "triple"
; CHECK-DAG: ![[low]] = !DILocalVariable(name: "low"
; CHECK-DAG: ![[quarter]] = !DILocalVariable(name: "quarter"
; CHECK-DAG: ![[flipped]] = !DILocalVariable(name: "flipped"
; RECORDS: #dbg_value(i32 %n, ![[before:[0-9]+]], !DIExpression(DW_OP_constu, 1, DW_OP_minus, DW_OP_stack_value)
; RECORDS-DAG: ![[before]] = !DILocalVariable(name: "before"
