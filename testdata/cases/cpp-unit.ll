; gdb 13 knows no C++ after C++14, and shows a unit of a later one without demangling or C++ syntax.

target triple = "spir64-unknown-unknown"

define spir_kernel void @k() !dbg !3 {
entry:
  ret void, !dbg !5
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "cpp-unit.cpp", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{null})
!5 = !DILocation(line: 2, scope: !3)

; CHECK: !DICompileUnit(language: DW_LANG_C_plus_plus_14,
