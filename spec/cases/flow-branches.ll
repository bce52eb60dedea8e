; Each arm gives the variable its own value, and it holds after they join.
; RULES: value-holds
; ARGUMENTS: [] -1
; AT 3: x = 0
; AT 6: x = 2
; AT 8: x = 2 or unavailable

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
    #dbg_value(i32 0, !6, !DIExpression(), !7)
  %c = icmp sgt i32 %n, 0, !dbg !8
  br i1 %c, label %then, label %else, !dbg !8
then:
    #dbg_value(i32 1, !6, !DIExpression(), !7)
  store volatile i32 1, ptr addrspace(1) %out, align 4, !dbg !9
  br label %join, !dbg !9
else:
    #dbg_value(i32 2, !6, !DIExpression(), !7)
  store volatile i32 1, ptr addrspace(1) %out, align 4, !dbg !10
  br label %join, !dbg !10
join:
  store volatile i32 1, ptr addrspace(1) %out, align 4, !dbg !11
  ret void, !dbg !12
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "flow-branches.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null})
!6 = !DILocalVariable(name: "x", scope: !4, file: !1, line: 2, type: !13)
!7 = !DILocation(line: 2, column: 3, scope: !4)
!8 = !DILocation(line: 3, column: 3, scope: !4)
!9 = !DILocation(line: 4, column: 3, scope: !4)
!10 = !DILocation(line: 6, column: 3, scope: !4)
!11 = !DILocation(line: 8, column: 3, scope: !4)
!12 = !DILocation(line: 20, column: 3, scope: !4)
!13 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
