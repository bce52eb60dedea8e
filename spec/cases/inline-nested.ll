; A function is inlined into one that is inlined itself.
; RULES: inlining-meaning
; ARGUMENTS: [] 1 2
; AT 11: v = 2
; AT 11: backtrace() = twice:11 < outer:15 < k:3
; AT 16: w = 1

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %a, i32 %b) !dbg !4 {
entry:
    #dbg_value(i32 %a, !6, !DIExpression(), !7)
    #dbg_value(i32 %b, !8, !DIExpression(), !9)
  store volatile i32 1, ptr addrspace(1) %out, align 4, !dbg !10
  store volatile i32 1, ptr addrspace(1) %out, align 4, !dbg !11
  ret void, !dbg !12
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "inline-nested.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null})
!6 = !DILocalVariable(name: "w", scope: !13, file: !1, line: 14, type: !14)
!7 = !DILocation(line: 14, column: 3, scope: !13, inlinedAt: !15)
!8 = !DILocalVariable(name: "v", scope: !16, file: !1, line: 10, type: !14, arg: 1)
!9 = !DILocation(line: 10, column: 3, scope: !16, inlinedAt: !17)
!10 = !DILocation(line: 11, column: 3, scope: !16, inlinedAt: !17)
!11 = !DILocation(line: 16, column: 3, scope: !13, inlinedAt: !15)
!12 = !DILocation(line: 20, column: 3, scope: !4)
!13 = distinct !DISubprogram(name: "outer", scope: !1, file: !1, line: 14, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!14 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!15 = distinct !DILocation(line: 3, column: 3, scope: !4)
!16 = distinct !DISubprogram(name: "twice", scope: !1, file: !1, line: 10, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!17 = distinct !DILocation(line: 15, column: 3, scope: !13, inlinedAt: !15)
