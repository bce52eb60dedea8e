; Records whose value is defined after them. Variable moved is unavailable at line 3 and reads out[0] at line 5.
; Variable replaced reads 7 from line 3 on: its late value is older than that. Variable branched is never shown,
; since its value is also computed on a path that does not pass its record.
; RULES: forward-reference value-dominates
; ARGUMENTS: [41] 2
; AT 3: moved = 41 or unavailable
; AT 3: replaced = 7
; AT 5: moved = 41 or unavailable
; AT 5: replaced = 7
; AT 5: branched = unavailable

target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
    #dbg_value(i32 %loaded, !7, !DIExpression(), !102)
    #dbg_value(i32 %loaded, !8, !DIExpression(), !102)
    #dbg_value(i32 7, !8, !DIExpression(), !102)
  %odd = trunc i32 %n to i1, !dbg !103
  br i1 %odd, label %side, label %join, !dbg !103
side:
    #dbg_value(i32 %loaded, !9, !DIExpression(), !104)
  br label %join, !dbg !104
join:
  %loaded = load volatile i32, ptr addrspace(1) %out, align 4, !dbg !104
  store i32 %loaded, ptr addrspace(1) %out, align 4, !dbg !105
  ret void, !dbg !106
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "late-values.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null})
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocalVariable(name: "moved", scope: !4, file: !1, line: 2, type: !6)
!8 = !DILocalVariable(name: "replaced", scope: !4, file: !1, line: 2, type: !6)
!9 = !DILocalVariable(name: "branched", scope: !4, file: !1, line: 2, type: !6)
!102 = !DILocation(line: 2, column: 3, scope: !4)
!103 = !DILocation(line: 3, column: 3, scope: !4)
!104 = !DILocation(line: 4, column: 3, scope: !4)
!105 = !DILocation(line: 5, column: 3, scope: !4)
!106 = !DILocation(line: 6, column: 3, scope: !4)

; CHECK: #dbg_value(i32 undef, ![[moved:[0-9]+]],
; CHECK-NEXT: #dbg_value(i32 7,
; CHECK: [[loaded:%[0-9]+]] = load volatile
; CHECK-NEXT: store i32 [[loaded]], ptr [[home:%[0-9]+]]
; CHECK-NEXT: #dbg_value(i32 [[loaded]], ![[moved]],
; CHECK-NEXT: #dbg_value(ptr [[home]], ![[moved]], !DIExpression(DW_OP_deref)
; CHECK-NEXT: store
; WARNING: variable 'replaced' is shown as optimized out here
; WARNING: variable 'branched' is shown as optimized out here
