; Declares as icpx writes them, and a struct that needs an aspect.
target triple = "spir64-unknown-unknown"

%Pair = type { i32, i32 }

@shared = addrspace(1) global %Pair zeroinitializer

declare spir_func i32 @change(ptr addrspace(4))

define spir_func void @f(i32 %number, ptr byval(%Pair) %passed) !dbg !4 {
  %local = alloca %Pair
  %returned = alloca %Pair
  %slot = alloca ptr addrspace(4)
  %moving = alloca ptr addrspace(4)
  %returned.cast = addrspacecast ptr %returned to ptr addrspace(4)
  %slot.cast = addrspacecast ptr %slot to ptr addrspace(4)
  %moving.cast = addrspacecast ptr %moving to ptr addrspace(4)
  %ignored = call spir_func i32 @change(ptr addrspace(4) addrspacecast (ptr addrspace(1) @shared to ptr addrspace(4))), !dbg !6
  %passed.cast = addrspacecast ptr %passed to ptr addrspace(4)
  store ptr addrspace(4) %passed.cast, ptr addrspace(4) %slot.cast
  store ptr addrspace(4) %passed.cast, ptr addrspace(4) %moving.cast
    #dbg_declare(ptr addrspace(4) %slot.cast, !10, !DIExpression(DW_OP_constu, 4, DW_OP_swap, DW_OP_xderef, DW_OP_deref), !6)
    #dbg_declare(ptr %local, !11, !DIExpression(DW_OP_constu, 4, DW_OP_swap, DW_OP_xderef), !8)
    #dbg_declare(ptr addrspace(4) %returned.cast, !12, !DIExpression(DW_OP_constu, 4, DW_OP_swap, DW_OP_xderef), !6)
    #dbg_declare(ptr addrspace(4) %moving.cast, !13, !DIExpression(DW_OP_constu, 4, DW_OP_swap, DW_OP_xderef, DW_OP_deref), !6)
    #dbg_declare(ptr addrspace(1) @shared, !14, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !6)
  %changed = call spir_func i32 @change(ptr addrspace(4) %moving.cast), !dbg !6
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!llvm.ident = !{!20, !20}
!sycl_types_that_use_aspects = !{!21}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "declares.cpp", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{null})
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!6 = !DILocation(line: 2, scope: !4)
!7 = !DILexicalBlockFile(scope: !4, file: !1, discriminator: 0)
!8 = !DILocation(line: 3, scope: !7)
!10 = !DILocalVariable(name: "passed", arg: 2, scope: !4, type: !5)
!11 = !DILocalVariable(name: "local", scope: !7, type: !5)
!12 = !DILocalVariable(name: "returned", scope: !4, type: !5)
!13 = !DILocalVariable(name: "moving", scope: !4, type: !5)
!14 = !DILocalVariable(name: "shared", scope: !4, type: !5)
!20 = !{!"a compiler"}
!21 = !{!"Pair", i32 28}
