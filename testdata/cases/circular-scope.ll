; LLVM's verifier would hang on this block, which lies in itself.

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
!1 = !DIFile(filename: "circular-scope.cl", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{null})
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DILocalVariable(name: "x", scope: !3, file: !1, line: 2, type: !5)
!7 = !DILocation(line: 2, scope: !8)
!8 = distinct !DILexicalBlock(scope: !8, file: !1, line: 2)

; CHECK: store i32 %n, ptr addrspace(1) %out, align 4{{$}}
; WARNING: all debug info is dropped, because it cannot be made valid: a scope or an inlined call lies in itself
