; A local variable hides a global of its name.
; RULES: global-meaning scope-meaning
; ARGUMENTS: []
; AT 3: g = 5
; AT 5: g = 42

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

@g = addrspace(1) global i32 5, align 4, !dbg !11

define spir_kernel void @k(ptr addrspace(1) %out) !dbg !4 {
entry:
  %v = load volatile i32, ptr addrspace(1) @g, align 4, !dbg !6
    #dbg_value(i32 42, !7, !DIExpression(), !8)
  store volatile i32 1, ptr addrspace(1) %out, align 4, !dbg !9
  ret void, !dbg !10
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, emissionKind: FullDebug, globals: !{!11})
!1 = !DIFile(filename: "global-hidden-by-local.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null})
!6 = !DILocation(line: 3, column: 3, scope: !4)
!7 = !DILocalVariable(name: "g", scope: !12, file: !1, line: 4, type: !13)
!8 = !DILocation(line: 4, column: 3, scope: !12)
!9 = !DILocation(line: 5, column: 3, scope: !12)
!10 = !DILocation(line: 20, column: 3, scope: !4)
!11 = !DIGlobalVariableExpression(var: !14, expr: !DIExpression())
!12 = distinct !DILexicalBlock(scope: !4, file: !1, line: 4, column: 3)
!13 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!14 = distinct !DIGlobalVariable(name: "g", scope: !0, file: !1, line: 1, type: !13, isLocal: false, isDefinition: true)
