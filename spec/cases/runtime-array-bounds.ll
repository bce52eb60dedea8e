; Arrays without a positive constant length: row has as many elements as variable count says, tail has an
; unknown length and none has length zero. With n = 3, row has 3 elements or an unknown length, and row[0]
; reads 3 at line 6. No array is given a made-up length such as 0xFFFFFFFF.
; RULES: array-count type-meaning
; ARGUMENTS: [] 3
; AT 6: row[0] = 3
; AT 6: length(row) = 3 or unavailable
; AT 6: length(tail) = unavailable
; AT 6: length(none) = unavailable

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
  %row = alloca [8 x i32], align 4
    #dbg_value(i32 %n, !6, !DIExpression(), !19)
    #dbg_declare(ptr %row, !7, !DIExpression(), !20)
  store i32 %n, ptr %row, align 4, !dbg !21
  store i32 %n, ptr addrspace(1) %out, align 4, !dbg !22
  ret void, !dbg !23
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "runtime-array-bounds.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !{!6, !7, !8, !9})
!5 = !DISubroutineType(types: !{null, !16, !17})
!6 = !DILocalVariable(name: "count", scope: !4, file: !1, line: 2, type: !18)
!7 = !DILocalVariable(name: "row", scope: !4, file: !1, line: 3, type: !10)
!8 = !DILocalVariable(name: "tail", scope: !4, file: !1, line: 4, type: !12)
!9 = !DILocalVariable(name: "none", scope: !4, file: !1, line: 4, type: !14)
!10 = !DICompositeType(tag: DW_TAG_array_type, baseType: !17, elements: !{!11})
!11 = !DISubrange(count: !6)
!12 = !DICompositeType(tag: DW_TAG_array_type, baseType: !17, elements: !{!13})
!13 = !DISubrange(count: -1)
!14 = !DICompositeType(tag: DW_TAG_array_type, baseType: !17, elements: !{!15})
!15 = !DISubrange(count: 0)
!16 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !17, size: 64, dwarfAddressSpace: 1)
!17 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!18 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!19 = !DILocation(line: 2, column: 3, scope: !4)
!20 = !DILocation(line: 3, column: 3, scope: !4)
!21 = !DILocation(line: 5, column: 3, scope: !4)
!22 = !DILocation(line: 6, column: 3, scope: !4)
!23 = !DILocation(line: 7, column: 3, scope: !4)

; CHECK: [[memory:%[0-9]+]] = alloca [8 x i32]
; CHECK: #dbg_declare(ptr [[memory]], ![[row:[0-9]+]], !DIExpression()
; CHECK-DAG: ![[row]] = !DILocalVariable(name: "row"
; CHECK-NOT: count: {{[1-9]}}
; WARNING: variable 'row' gets an unknown length
; WARNING: variable 'none' gets an unknown length
; ADDS: Int64
