; An array whose elements are behind a descriptor. The descriptor is never shown in their place.
; RULES: type-meaning known-instruction
; ARGUMENTS: [] [0x10000108,0,42,43]
; AT 3: x[0] = 42 or unavailable
; HOLDS: DebugTypeArrayDynamic or unavailable

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) !dbg !4 {
entry:
    #dbg_value(ptr addrspace(1) %in, !6, !DIExpression(DW_OP_deref), !7)
  store volatile i32 1, ptr addrspace(1) %out, align 4, !dbg !8
  ret void, !dbg !9
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_Fortran95, file: !1, producer: "case", isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "type-allocatable-array.f90", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null})
!6 = !DILocalVariable(name: "x", scope: !4, file: !1, line: 2, type: !10)
!7 = !DILocation(line: 2, column: 3, scope: !4)
!8 = !DILocation(line: 3, column: 3, scope: !4)
!9 = !DILocation(line: 20, column: 3, scope: !4)
!10 = !DICompositeType(tag: DW_TAG_array_type, baseType: !11, elements: !{!DISubrange(lowerBound: 1, upperBound: 2)}, dataLocation: !DIExpression(DW_OP_push_object_address, DW_OP_deref), allocated: !DIExpression(DW_OP_push_object_address, DW_OP_deref))
!11 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)

; REPORT: an array type in variable 'x' is shown without its content
