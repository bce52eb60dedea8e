; Two constants share one variable. The one at an offset is described by its value.

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

@both = addrspace(1) constant [2 x i32] [i32 1, i32 42], align 4, !dbg !8, !dbg !9

define spir_kernel void @k(ptr addrspace(1) %out) !dbg !4 {
entry:
  %v = load volatile i32, ptr addrspace(1) @both, align 4, !dbg !6
  ret void, !dbg !7
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, emissionKind: FullDebug, globals: !{!8, !9})
!1 = !DIFile(filename: "global-merged.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null})
!6 = !DILocation(line: 3, column: 3, scope: !4)
!7 = !DILocation(line: 20, column: 3, scope: !4)
!8 = !DIGlobalVariableExpression(var: !10, expr: !DIExpression())
!9 = !DIGlobalVariableExpression(var: !11, expr: !DIExpression(DW_OP_plus_uconst, 4))
!10 = distinct !DIGlobalVariable(name: "g", scope: !0, file: !1, line: 1, type: !12, isLocal: false, isDefinition: true)
!11 = distinct !DIGlobalVariable(name: "h", scope: !0, file: !1, line: 1, type: !12, isLocal: false, isDefinition: true)
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)

; SPIRV: DebugGlobalVariable {{.*}} %uint_42
