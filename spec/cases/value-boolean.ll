; A bool has 8 bits, and its value only one.
; RULES: value-holds
; ARGUMENTS: [] 3
; AT 3: yes = 1
; AT 3: no = 0

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
  %c = icmp sgt i32 %n, 0, !dbg !6
    #dbg_value(i1 %c, !7, !DIExpression(), !6)
    #dbg_value(i1 false, !8, !DIExpression(), !6)
  %z = zext i1 %c to i32, !dbg !9
  store i32 %z, ptr addrspace(1) %out, align 4, !dbg !9
  store volatile i32 1, ptr addrspace(1) %out, align 4, !dbg !10
  ret void, !dbg !11
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "value-boolean.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null})
!6 = !DILocation(line: 2, column: 3, scope: !4)
!7 = !DILocalVariable(name: "yes", scope: !4, file: !1, line: 2, type: !12)
!8 = !DILocalVariable(name: "no", scope: !4, file: !1, line: 2, type: !12)
!9 = !DILocation(line: 3, column: 3, scope: !4)
!10 = !DILocation(line: 4, column: 3, scope: !4)
!11 = !DILocation(line: 20, column: 3, scope: !4)
!12 = !DIBasicType(name: "bool", size: 8, encoding: DW_ATE_boolean)
