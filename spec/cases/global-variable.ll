; A global has its first value, and follows stores.
; RULES: global-meaning reference-operand
; ARGUMENTS: []
; AT 3: g = 5
; AT 4: g = 42
; HOLDS: DebugGlobalVariable g

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

@g = addrspace(1) global i32 5, align 4, !dbg !9

define spir_kernel void @k(ptr addrspace(1) %out) !dbg !4 {
entry:
  store i32 42, ptr addrspace(1) @g, align 4, !dbg !6
  store volatile i32 1, ptr addrspace(1) %out, align 4, !dbg !7
  ret void, !dbg !8
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, emissionKind: FullDebug, globals: !{!9})
!1 = !DIFile(filename: "global-variable.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null})
!6 = !DILocation(line: 3, column: 3, scope: !4)
!7 = !DILocation(line: 4, column: 3, scope: !4)
!8 = !DILocation(line: 20, column: 3, scope: !4)
!9 = !DIGlobalVariableExpression(var: !10, expr: !DIExpression())
!10 = distinct !DIGlobalVariable(name: "g", scope: !0, file: !1, line: 1, type: !11, isLocal: false, isDefinition: true)
!11 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
