; A record of a phi comes after all the phis of its block.
; RULES: after-phis
; ARGUMENTS: [] 1
; AT 6: x = 2
; AT 6: y = 4

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
  %c = icmp sgt i32 %n, 0, !dbg !6
  br i1 %c, label %then, label %else, !dbg !6
then:
  store volatile i32 1, ptr addrspace(1) %out, align 4, !dbg !7
  br label %else, !dbg !7
else:
  %p = phi i32 [ 1, %entry ], [ 2, %then ], !dbg !8
  %q = phi i32 [ 3, %entry ], [ 4, %then ], !dbg !8
    #dbg_value(i32 %p, !9, !DIExpression(), !10)
    #dbg_value(i32 %q, !11, !DIExpression(), !10)
  %s = add i32 %p, %q, !dbg !12
  store i32 %s, ptr addrspace(1) %out, align 4, !dbg !12
  ret void, !dbg !13
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "flow-phi.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null})
!6 = !DILocation(line: 3, column: 3, scope: !4)
!7 = !DILocation(line: 4, column: 3, scope: !4)
!8 = !DILocation(line: 5, column: 3, scope: !4)
!9 = !DILocalVariable(name: "x", scope: !4, file: !1, line: 2, type: !14)
!10 = !DILocation(line: 2, column: 3, scope: !4)
!11 = !DILocalVariable(name: "y", scope: !4, file: !1, line: 2, type: !14)
!12 = !DILocation(line: 6, column: 3, scope: !4)
!13 = !DILocation(line: 20, column: 3, scope: !4)
!14 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
