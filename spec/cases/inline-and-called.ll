; A function is inlined in one place, and called in another.
; RULES: inlining-meaning function-definition
; ARGUMENTS: [] 1 2
; AT 11: v = 1
; AT 11#2: v = 2
; AT 11#2: backtrace() = twice:11 < k:4

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_func i32 @twice(i32 %v) !dbg !12 {
    #dbg_value(i32 %v, !6, !DIExpression(), !13)
  %r = shl i32 %v, 1, !dbg !14
  ret i32 %r, !dbg !15
}

define spir_kernel void @k(ptr addrspace(1) %out, i32 %a, i32 %b) !dbg !4 {
entry:
    #dbg_value(i32 %a, !6, !DIExpression(), !7)
  store volatile i32 1, ptr addrspace(1) %out, align 4, !dbg !8
  %r = call spir_func i32 @twice(i32 %b), !dbg !9
  store i32 %r, ptr addrspace(1) %out, align 4, !dbg !10
  ret void, !dbg !11
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "inline-and-called.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null})
!6 = !DILocalVariable(name: "v", scope: !12, file: !1, line: 10, type: !16, arg: 1)
!7 = !DILocation(line: 10, column: 3, scope: !12, inlinedAt: !17)
!8 = !DILocation(line: 11, column: 3, scope: !12, inlinedAt: !17)
!9 = !DILocation(line: 4, column: 3, scope: !4)
!10 = !DILocation(line: 5, column: 3, scope: !4)
!11 = !DILocation(line: 20, column: 3, scope: !4)
!12 = distinct !DISubprogram(name: "twice", scope: !1, file: !1, line: 10, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!13 = !DILocation(line: 10, column: 3, scope: !12)
!14 = !DILocation(line: 11, column: 3, scope: !12)
!15 = !DILocation(line: 12, column: 3, scope: !12)
!16 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!17 = distinct !DILocation(line: 3, column: 3, scope: !4)
