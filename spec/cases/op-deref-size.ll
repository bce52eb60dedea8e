; Two bytes are loaded, and zero-extended.
; RULES: known-operation operation-meaning
; ARGUMENTS: [] [0x11223344,42,7,8]
; AT 3: x = 0x3344 or unavailable

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) !dbg !4 {
entry:
    #dbg_value(ptr addrspace(1) %in, !6, !DIExpression(DW_OP_deref_size, 2, DW_OP_stack_value), !7)
  store volatile i32 1, ptr addrspace(1) %out, align 4, !dbg !8
  ret void, !dbg !9
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "op-deref-size.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null})
!6 = !DILocalVariable(name: "x", scope: !4, file: !1, line: 2, type: !10)
!7 = !DILocation(line: 2, column: 3, scope: !4)
!8 = !DILocation(line: 3, column: 3, scope: !4)
!9 = !DILocation(line: 20, column: 3, scope: !4)
!10 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)

; RECORDS: DW_OP_deref, DW_OP_LLVM_fragment, 0, 16
; RECORDS: #dbg_value(i32 0, {{.*}}DW_OP_LLVM_fragment, 16, 16
