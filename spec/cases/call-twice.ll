; Each call has its own arguments.
; RULES: scope-meaning function-definition
; ARGUMENTS: [] 5
; AT 11: v = 5
; AT 11#2: v = 10
; AT 11#2: backtrace() = twice:11 < k:4

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_func i32 @twice(i32 %v) !dbg !10 {
    #dbg_value(i32 %v, !11, !DIExpression(), !12)
  %r = shl i32 %v, 1, !dbg !13
  ret i32 %r, !dbg !14
}

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
  %r = call spir_func i32 @twice(i32 %n), !dbg !6
  %s = call spir_func i32 @twice(i32 %r), !dbg !7
  store i32 %s, ptr addrspace(1) %out, align 4, !dbg !8
  ret void, !dbg !9
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "call-twice.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null})
!6 = !DILocation(line: 3, column: 3, scope: !4)
!7 = !DILocation(line: 4, column: 3, scope: !4)
!8 = !DILocation(line: 5, column: 3, scope: !4)
!9 = !DILocation(line: 20, column: 3, scope: !4)
!10 = distinct !DISubprogram(name: "twice", scope: !1, file: !1, line: 10, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!11 = !DILocalVariable(name: "v", scope: !10, file: !1, line: 10, type: !15, arg: 1)
!12 = !DILocation(line: 10, column: 3, scope: !10)
!13 = !DILocation(line: 11, column: 3, scope: !10)
!14 = !DILocation(line: 12, column: 3, scope: !10)
!15 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
