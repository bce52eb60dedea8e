; A struct that is passed by value is declared at its parameter.
; RULES: declare-holds declared-storage
; ARGUMENTS: [] 42
; AT 11: p.second = 2
; AT 11: argument(p) = 2

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_func void @take(ptr addrspace(1) %out, ptr byval([2 x i32]) %p) !dbg !9 {
    #dbg_declare(ptr %p, !10, !DIExpression(), !11)
  store volatile i32 1, ptr addrspace(1) %out, align 4, !dbg !12
  ret void, !dbg !13
}

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
  %slot = alloca [2 x i32], align 4
  store [2 x i32] [i32 1, i32 2], ptr %slot, align 4, !dbg !6
  call spir_func void @take(ptr addrspace(1) %out, ptr byval([2 x i32]) %slot), !dbg !7
  ret void, !dbg !8
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "declare-by-value-parameter.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null})
!6 = !DILocation(line: 2, column: 3, scope: !4)
!7 = !DILocation(line: 3, column: 3, scope: !4)
!8 = !DILocation(line: 20, column: 3, scope: !4)
!9 = distinct !DISubprogram(name: "take", scope: !1, file: !1, line: 10, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!10 = !DILocalVariable(name: "p", scope: !9, file: !1, line: 10, type: !14, arg: 2)
!11 = !DILocation(line: 10, column: 3, scope: !9)
!12 = !DILocation(line: 11, column: 3, scope: !9)
!13 = !DILocation(line: 12, column: 3, scope: !9)
!14 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Pair", file: !1, line: 1, size: 64, elements: !{!15, !16})
!15 = !DIDerivedType(tag: DW_TAG_member, name: "first", scope: !14, file: !1, line: 1, baseType: !17, size: 32, offset: 0)
!16 = !DIDerivedType(tag: DW_TAG_member, name: "second", scope: !14, file: !1, line: 1, baseType: !17, size: 32, offset: 32)
!17 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
