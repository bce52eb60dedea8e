; A declare stands between two stack slots, which have lines. In SPIR-V all variables come first.
; RULES: after-phis declare-holds
; ARGUMENTS: [] 1 2
; AT 4: x = 1
; AT 4: y = 2

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %a, i32 %b) !dbg !4 {
entry:
  %x = alloca i32, align 4, !dbg !6
    #dbg_declare(ptr %x, !7, !DIExpression(), !6)
  %y = alloca i32, align 4, !dbg !6
    #dbg_declare(ptr %y, !8, !DIExpression(), !6)
  store i32 %a, ptr %x, align 4, !dbg !9
  store i32 %b, ptr %y, align 4, !dbg !9
  store volatile i32 1, ptr addrspace(1) %out, align 4, !dbg !10
  ret void, !dbg !11
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "declare-between-slots.cl", directory: "/src")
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
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
