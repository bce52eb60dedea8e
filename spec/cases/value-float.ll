; A float that is computed, and a constant one.
; RULES: value-holds
; ARGUMENTS: [] 1.25
; AT 3: x = 2.5
; AT 3: y = -0.5

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, float %f) !dbg !4 {
entry:
  %twice = fadd float %f, %f, !dbg !6
    #dbg_value(float %twice, !7, !DIExpression(), !6)
    #dbg_value(float -5.000000e-01, !8, !DIExpression(), !6)
  store float %twice, ptr addrspace(1) %out, align 4, !dbg !9
  store volatile i32 1, ptr addrspace(1) %out, align 4, !dbg !10
  ret void, !dbg !11
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "value-float.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null})
!6 = !DILocation(line: 2, column: 3, scope: !4)
!7 = !DILocalVariable(name: "x", scope: !4, file: !1, line: 2, type: !12)
!8 = !DILocalVariable(name: "y", scope: !4, file: !1, line: 2, type: !12)
!9 = !DILocation(line: 3, column: 3, scope: !4)
!10 = !DILocation(line: 4, column: 3, scope: !4)
!11 = !DILocation(line: 20, column: 3, scope: !4)
!12 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
