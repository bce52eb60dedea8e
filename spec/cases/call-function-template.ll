; An instance of a function template has its parameters, and is still a scope.
; RULES: reference-operand scope-operand
; ARGUMENTS: [] 21
; AT 11: v = 21
; HOLDS: DebugTypeTemplateParameter T

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_func i32 @twice(i32 %v) !dbg !9 {
    #dbg_value(i32 %v, !10, !DIExpression(), !11)
  %r = shl i32 %v, 1, !dbg !12
  ret i32 %r, !dbg !13
}

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
  %r = call spir_func i32 @twice(i32 %n), !dbg !6
  store i32 %r, ptr addrspace(1) %out, align 4, !dbg !7
  ret void, !dbg !8
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, producer: "case", isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "call-function-template.cpp", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null})
!6 = !DILocation(line: 3, column: 3, scope: !4)
!7 = !DILocation(line: 4, column: 3, scope: !4)
!8 = !DILocation(line: 20, column: 3, scope: !4)
!9 = distinct !DISubprogram(name: "twice<int>", scope: !1, file: !1, line: 10, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, templateParams: !{!DITemplateTypeParameter(name: "T", type: !14)})
!10 = !DILocalVariable(name: "v", scope: !9, file: !1, line: 10, type: !14, arg: 1)
!11 = !DILocation(line: 10, column: 3, scope: !9)
!12 = !DILocation(line: 11, column: 3, scope: !9)
!13 = !DILocation(line: 12, column: 3, scope: !9)
!14 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
