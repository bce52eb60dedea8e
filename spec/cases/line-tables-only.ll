; A -gline-tables-only build: no variables, an empty function type, one inlined call and a discriminator. The
; multiply is on line 2 of function scale, inlined at line 6 of k; the add is on line 7 and the store on line
; 8.
; RULES: inlining-meaning line-meaning scope-operand
; ARGUMENTS: [] 1
; AT 2: backtrace() = scale:2 < k:6
; AT 7: backtrace() = k:7
; AT 8: backtrace() = k:8

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
  %m = mul i32 %n, 3, !dbg !9
  %s = add i32 %m, 1, !dbg !10
  store i32 %s, ptr addrspace(1) %out, align 4, !dbg !11
  ret void, !dbg !12
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "line-tables-only.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 5, type: !5, scopeLine: 5, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{})
!6 = distinct !DISubprogram(name: "scale", scope: !1, file: !1, line: 1, type: !5, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!7 = distinct !DILocation(line: 6, column: 11, scope: !4)
!8 = !DILexicalBlockFile(scope: !4, file: !1, discriminator: 2)
!9 = !DILocation(line: 2, column: 12, scope: !6, inlinedAt: !7)
!10 = !DILocation(line: 7, column: 3, scope: !8)
!11 = !DILocation(line: 8, column: 3, scope: !4)
!12 = !DILocation(line: 9, column: 3, scope: !4)

; CHECK: mul {{.*}} !dbg ![[mul:[0-9]+]]
; CHECK: add {{.*}} !dbg ![[add:[0-9]+]]
; CHECK: ![[mul]] = !DILocation(line: 2, column: 12, scope: ![[scale:[0-9]+]], inlinedAt: ![[call:[0-9]+]])
; CHECK-DAG: ![[scale]] = distinct !DISubprogram(name: "scale"
; CHECK-DAG: ![[call]] = distinct !DILocation(line: 6,
; CHECK-DAG: ![[add]] = !DILocation(line: 7,
