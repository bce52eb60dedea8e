; Readers refuse a variable that has a function's type, even behind a typedef.

target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !3 {
entry:
    #dbg_value(i32 %n, !6, !DIExpression(), !7)
  store i32 %n, ptr addrspace(1) %out, align 4, !dbg !7
  ret void, !dbg !7
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "variable-of-function-type.cl", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{null})
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DILocalVariable(name: "x", scope: !3, file: !1, line: 2, type: !8)
!7 = !DILocation(line: 2, scope: !3)
!8 = !DIDerivedType(tag: DW_TAG_typedef, name: "action", baseType: !4)

; CHECK: !DILocalVariable(name: "x"
; REPORT: variable 'x' is shown without its content: its type is that of a function
