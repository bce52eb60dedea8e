; An inlined function comes from a header.
; RULES: line-meaning source-operand
; ARGUMENTS: [] 42
; AT 11: file() = util.h
; AT 11: v = 42
; AT 4: file() = line-in-inlined-header.cl

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
    #dbg_value(i32 %n, !6, !DIExpression(), !7)
  store volatile i32 1, ptr addrspace(1) %out, align 4, !dbg !8
  store volatile i32 1, ptr addrspace(1) %out, align 4, !dbg !9
  ret void, !dbg !10
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "line-in-inlined-header.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null})
!6 = !DILocalVariable(name: "v", scope: !11, file: !1, line: 10, type: !12, arg: 1)
!7 = !DILocation(line: 10, column: 3, scope: !11, inlinedAt: !13)
!8 = !DILocation(line: 11, column: 3, scope: !11, inlinedAt: !13)
!9 = !DILocation(line: 4, column: 3, scope: !4)
!10 = !DILocation(line: 20, column: 3, scope: !4)
!11 = distinct !DISubprogram(name: "twice", scope: !14, file: !14, line: 10, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = distinct !DILocation(line: 3, column: 3, scope: !4)
!14 = !DIFile(filename: "util.h", directory: "/src")
