; Variable kept always has its stores, so it is declared. The first store to variable passed was deleted, so it is
; known by value, 5, until a call that may write it. From there on it must not read 5.
; RULES: declare-holds value-ends
; ARGUMENTS: [] 9
; AT 4: kept = 9
; AT 4: passed = 5 or unavailable
; AT 5: kept = 9
; AT 5: passed = 6 or unavailable

target triple = "spir64-unknown-unknown"

define spir_func void @overwrite(ptr %place) {
  store i32 6, ptr %place, align 4
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
  %kept = alloca i32, align 4, !DIAssignID !9
    #dbg_assign(i1 poison, !7, !DIExpression(), !9, ptr %kept, !DIExpression(), !102)
  %passed = alloca i32, align 4, !DIAssignID !10
    #dbg_assign(i1 poison, !8, !DIExpression(), !10, ptr %passed, !DIExpression(), !102)
  store i32 %n, ptr %kept, align 4, !dbg !103, !DIAssignID !11
    #dbg_assign(i32 %n, !7, !DIExpression(), !11, ptr %kept, !DIExpression(), !103)
    #dbg_assign(i32 5, !8, !DIExpression(), !12, ptr %passed, !DIExpression(), !103)
  call spir_func void @overwrite(ptr %passed), !dbg !104
  ret void, !dbg !105
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "assignment-escapes.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null})
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocalVariable(name: "kept", scope: !4, file: !1, line: 2, type: !6)
!8 = !DILocalVariable(name: "passed", scope: !4, file: !1, line: 2, type: !6)
!9 = distinct !DIAssignID()
!10 = distinct !DIAssignID()
!11 = distinct !DIAssignID()
!12 = distinct !DIAssignID()
!102 = !DILocation(line: 2, column: 3, scope: !4)
!103 = !DILocation(line: 3, column: 3, scope: !4)
!104 = !DILocation(line: 4, column: 3, scope: !4)
!105 = !DILocation(line: 5, column: 3, scope: !4)

; CHECK: #dbg_declare(ptr %2, ![[kept:[0-9]+]],
; CHECK: #dbg_value(i32 5, ![[passed:[0-9]+]],
; CHECK: call spir_func void @overwrite
; CHECK-NEXT: #dbg_value(i32 undef, ![[passed]],
; WARNING: variable 'passed' is shown as optimized out here: its memory changes
