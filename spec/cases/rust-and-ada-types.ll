; Types from other front ends. The variants of Option are shown as a union, a complex number as its two parts, a
; string as its characters and a subrange as its base. A fixed-point number never shows its raw integer.
; RULES: type-meaning known-enumerant
; ARGUMENTS: [] 32
; LLVM: 21
; AT 3: digit = 32
; AT 3: price = 2.0 or unavailable

target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
  %slot = alloca [2 x i32], align 4
    #dbg_declare(ptr %slot, !7, !DIExpression(), !102)
    #dbg_declare(ptr %slot, !8, !DIExpression(), !102)
    #dbg_declare(ptr %slot, !9, !DIExpression(), !102)
    #dbg_value(i32 %n, !10, !DIExpression(), !102)
    #dbg_value(i32 %n, !11, !DIExpression(), !102)
  ret void, !dbg !103
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "rust-and-ada-types.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null})
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocalVariable(name: "option", scope: !4, file: !1, line: 2, type: !12)
!8 = !DILocalVariable(name: "complex", scope: !4, file: !1, line: 2, type: !17)
!9 = !DILocalVariable(name: "word", scope: !4, file: !1, line: 2, type: !18)
!10 = !DILocalVariable(name: "digit", scope: !4, file: !1, line: 2, type: !19)
!11 = !DILocalVariable(name: "price", scope: !4, file: !1, line: 2, type: !20)
!12 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Option", file: !1, line: 1, size: 64, elements: !{!13})
!13 = distinct !DICompositeType(tag: DW_TAG_variant_part, scope: !12, file: !1, size: 64, elements: !{!15}, discriminator: !14)
!14 = !DIDerivedType(tag: DW_TAG_member, name: "tag", scope: !12, file: !1, baseType: !6, size: 32, flags: DIFlagArtificial)
!15 = !DIDerivedType(tag: DW_TAG_member, name: "Some", scope: !13, file: !1, baseType: !6, size: 32, offset: 32, extraData: i32 1)
!17 = !DIBasicType(name: "complex", size: 64, encoding: DW_ATE_complex_float)
!18 = !DIStringType(name: "character(5)", size: 40)
!19 = !DISubrangeType(name: "Digit", file: !1, line: 1, size: 32, baseType: !6, lowerBound: i32 0, upperBound: i32 9)
!20 = !DIFixedPointType(name: "Price", size: 32, encoding: DW_ATE_signed_fixed, kind: Binary, factor: -4)
!102 = !DILocation(line: 2, column: 3, scope: !4)
!103 = !DILocation(line: 3, column: 3, scope: !4)

; CHECK-DAG: DW_TAG_union_type
; CHECK-DAG: name: "Some", {{.*}} offset: 32
; CHECK-DAG: !DIBasicType(name: "complex part", size: 32, encoding: DW_ATE_float)
; CHECK-DAG: !DISubrange(count: 5)
; CHECK-DAG: DW_TAG_typedef, name: "Digit"
; CHECK-DAG: DW_TAG_structure_type, name: "Price", {{.*}} size: 32
; REPORT: type 'Option' is shown as a union of its variants
; REPORT: type 'Price' is shown without its content
