; A callee has its own variables, and the caller's outlive the call.
; RULES: scope-meaning function-definition
; ARGUMENTS: [] 21
; AT 11: v = 21
; AT 11: x = unavailable
; AT 11: backtrace() = twice:11 < k:3
; AT 4: x = 21
; AT 4: r = 42

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_func i32 @twice(i32 %v) !dbg !12 {
    #dbg_value(i32 %v, !13, !DIExpression(), !14)
  %r = shl i32 %v, 1, !dbg !15
  ret i32 %r, !dbg !16
}

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
    #dbg_value(i32 %n, !6, !DIExpression(), !7)
  %r = call spir_func i32 @twice(i32 %n), !dbg !8
    #dbg_value(i32 %r, !9, !DIExpression(), !7)
  store i32 %r, ptr addrspace(1) %out, align 4, !dbg !10
  ret void, !dbg !11
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "call-frames.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null})
!6 = !DILocalVariable(name: "x", scope: !4, file: !1, line: 2, type: !17)
!7 = !DILocation(line: 2, column: 3, scope: !4)
!8 = !DILocation(line: 3, column: 3, scope: !4)
!9 = !DILocalVariable(name: "r", scope: !4, file: !1, line: 2, type: !17)
!10 = !DILocation(line: 4, column: 3, scope: !4)
!11 = !DILocation(line: 20, column: 3, scope: !4)
!12 = distinct !DISubprogram(name: "twice", scope: !1, file: !1, line: 10, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!13 = !DILocalVariable(name: "v", scope: !12, file: !1, line: 10, type: !17, arg: 1)
!14 = !DILocation(line: 10, column: 3, scope: !12)
!15 = !DILocation(line: 11, column: 3, scope: !12)
!16 = !DILocation(line: 12, column: 3, scope: !12)
!17 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
