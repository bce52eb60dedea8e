; Macros, and a name that is not ASCII.

target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr addrspace(1) %out, i32 %a, i32 %b) !dbg !4 {
    #dbg_value(i32 %a, !10, !DIExpression(), !DILocation(line: 2, column: 7, scope: !4))
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, emissionKind: FullDebug, macros: !{!11})
!1 = !DIFile(filename: "ptx.cpp", directory: "testdata/messages/inputs")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!10 = !DILocalVariable(name: "gr\C3\B6\C3\9Fe", scope: !4, file: !1, line: 2, type: !3)
!11 = !DIMacro(type: DW_MACINFO_define, line: 1, name: "N", value: "4")
