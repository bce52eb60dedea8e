; Ending a value in one inlined copy leaves the other alone.
; RULES: inlining-meaning value-ends
; ARGUMENTS: [] 1 2
; AT 11: v = 1
; AT 12: v = unavailable

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %a, i32 %b) !dbg !4 {
entry:
    #dbg_value(i32 %a, !6, !DIExpression(), !7)
    #dbg_value(i32 %b, !6, !DIExpression(), !8)
    #dbg_value(i32 poison, !6, !DIExpression(), !8)
  store volatile i32 1, ptr addrspace(1) %out, align 4, !dbg !9
  store volatile i32 1, ptr addrspace(1) %out, align 4, !dbg !10
  ret void, !dbg !11
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "inline-ended-in-one-copy.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null})
!6 = !DILocalVariable(name: "v", scope: !12, file: !1, line: 10, type: !13, arg: 1)
!7 = !DILocation(line: 10, column: 3, scope: !12, inlinedAt: !14)
!8 = !DILocation(line: 10, column: 3, scope: !12, inlinedAt: !15)
!9 = !DILocation(line: 11, column: 3, scope: !12, inlinedAt: !14)
!10 = !DILocation(line: 12, column: 3, scope: !12, inlinedAt: !15)
!11 = !DILocation(line: 20, column: 3, scope: !4)
!12 = distinct !DISubprogram(name: "twice", scope: !1, file: !1, line: 10, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!13 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!14 = distinct !DILocation(line: 3, column: 3, scope: !4)
!15 = distinct !DILocation(line: 4, column: 3, scope: !4)
