; A function of explicit SIMD, with a number and a struct that only added instructions could show.

target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %a) "VCFunction" !sycl_explicit_simd !{} !dbg !4 {
    #dbg_value(!DIArgList(i32 %a, i32 %a), !10, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_mul, DW_OP_stack_value), !DILocation(line: 2, scope: !4))
    #dbg_value(!DIArgList(i32 %a, i32 %a), !11, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_mul, DW_OP_stack_value), !DILocation(line: 3, scope: !4))
  store i32 %a, ptr addrspace(1) %out, !dbg !DILocation(line: 6, scope: !4)
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "esimd.cpp", directory: "testdata/messages/inputs")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !{!10, !11, !12, !13})
!5 = !DICompositeType(tag: DW_TAG_structure_type, name: "Box", file: !1, line: 1, size: 32, elements: !{!DIDerivedType(tag: DW_TAG_member, name: "n", baseType: !3, size: 32)})
!10 = !DILocalVariable(name: "square", scope: !4, file: !1, line: 2, type: !3)
!11 = !DILocalVariable(name: "boxed", scope: !4, file: !1, line: 3, type: !5)
!12 = !DILocalVariable(name: "lost", scope: !4, file: !1, line: 4, type: !3)
!13 = !DILocalVariable(name: "lost_box", scope: !4, file: !1, line: 5, type: !5)
