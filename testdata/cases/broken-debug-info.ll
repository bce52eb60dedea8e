; LLVM's verifier rejects this debug info. Variable sound still reads n. Variable invalid has an expression that
; does not parse, outside a fragment past its end, and foreign belongs to another function: none shows a value.

target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
    #dbg_value(i32 %n, !7, !DIExpression(), !102)
    #dbg_value(i32 1, !8, !DIExpression(), !102)
    #dbg_value(i32 %n, !8, !DIExpression(DW_OP_stack_value, DW_OP_plus), !103)
    #dbg_value(i32 %n, !9, !DIExpression(DW_OP_LLVM_fragment, 16, 32), !103)
    #dbg_value(i32 %n, !10, !DIExpression(), !103)
  store i32 1, ptr addrspace(1) %out, align 4, !dbg !12
  store i32 %n, ptr addrspace(1) %out, align 4, !dbg !104
  ret void, !dbg !105
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "broken-debug-info.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null})
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocalVariable(name: "sound", scope: !4, file: !1, line: 2, type: !6)
!8 = !DILocalVariable(name: "invalid", scope: !4, file: !1, line: 2, type: !6)
!9 = !DILocalVariable(name: "outside", scope: !4, file: !1, line: 2, type: !6)
!10 = !DILocalVariable(name: "foreign", scope: !11, file: !1, line: 9, type: !1)
!11 = distinct !DISubprogram(name: "other", scope: !1, file: !1, line: 8, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!12 = !DILocation(line: 9, scope: !11)
!102 = !DILocation(line: 2, column: 3, scope: !4)
!103 = !DILocation(line: 3, column: 3, scope: !4)
!104 = !DILocation(line: 4, column: 3, scope: !4)
!105 = !DILocation(line: 5, column: 3, scope: !4)

; RECORDS: #dbg_value(i32 %n, ![[sound:[0-9]+]],
; RECORDS-NEXT: #dbg_value(i32 undef,
; RECORDS-NEXT: #dbg_value(i32 undef,
; RECORDS-NEXT: store i32 1, ptr addrspace(1) %out, align 4{{$}}
; RECORDS-NEXT: store {{.*}} !dbg
; RECORDS: ![[sound]] = !DILocalVariable(name: "sound"
; WARNING: the debug info is invalid, and only its sound parts are kept
; REPORT: variable 'foreign' is dropped here
; REPORT: variable 'invalid' is shown as optimized out here
; REPORT: variable 'outside' is dropped here
