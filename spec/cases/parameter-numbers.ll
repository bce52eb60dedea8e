; Parameters out, a and b are arguments 1, 2 and 3, although their records come in another order.
; OpenCL.DebugInfo.100 holds each number as a literal; the NonSemantic sets hold the id of a 32-bit constant
; with that value. With a = 10 and b = 3, the frame shows k(out, a = 10, b = 3).
; RULES: number-operand value-holds
; ARGUMENTS: [] 10 3
; AT 2: a = 10
; AT 2: b = 3
; AT 2: argument(out) = 1
; AT 2: argument(a) = 2
; AT 2: argument(b) = 3

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %a, i32 %b) !dbg !4 {
entry:
    #dbg_value(i32 %b, !8, !DIExpression(), !11)
    #dbg_value(ptr addrspace(1) %out, !6, !DIExpression(), !11)
    #dbg_value(i32 %a, !7, !DIExpression(), !11)
  %d = sub i32 %a, %b, !dbg !12
  store i32 %d, ptr addrspace(1) %out, align 4, !dbg !12
  ret void, !dbg !13
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "parameter-numbers.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !{!6, !7, !8})
!5 = !DISubroutineType(types: !{null, !9, !10, !10})
!6 = !DILocalVariable(name: "out", arg: 1, scope: !4, file: !1, line: 1, type: !9)
!7 = !DILocalVariable(name: "a", arg: 2, scope: !4, file: !1, line: 1, type: !10)
!8 = !DILocalVariable(name: "b", arg: 3, scope: !4, file: !1, line: 1, type: !10)
!9 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !10, size: 64, dwarfAddressSpace: 1)
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!11 = !DILocation(line: 1, column: 3, scope: !4)
!12 = !DILocation(line: 2, column: 3, scope: !4)
!13 = !DILocation(line: 3, column: 3, scope: !4)

; CHECK-DAG: name: "out", arg: 1
; CHECK-DAG: name: "a", arg: 2
; CHECK-DAG: name: "b", arg: 3
