; Struct Box has a type parameter T = int, a value parameter N = 4, a value parameter Fn with no value, a
; template parameter Store = Heap and a pack Rest = <float>. With n = 11, box.item reads 11. T and N are kept;
; a parameter that a set cannot hold is left out and reported.
; RULES: reference-operand type-meaning
; ARGUMENTS: [] 11
; AT 6: box.item = 11
; HOLDS: DebugTypeTemplate
; HOLDS: DebugTypeTemplateParameter T
; HOLDS: DebugTypeTemplateParameter N
; HOLDS: DebugTypeTemplateTemplateParameter Store or unavailable
; HOLDS: DebugTypeTemplateParameterPack Rest or unavailable

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
    #dbg_value(i32 %n, !6, !DIExpression(), !20)
  store i32 %n, ptr addrspace(1) %out, align 4, !dbg !21
  ret void, !dbg !22
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, producer: "case", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "template-parameters.cpp", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 4, type: !5, scopeLine: 4, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null, !17, !18})
!6 = !DILocalVariable(name: "box", scope: !4, file: !1, line: 5, type: !7)
!7 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Box<int, 4, &hook, Heap, float>", file: !1, line: 2, size: 32, elements: !{!8}, templateParams: !{!9, !10, !11, !14, !15})
!8 = !DIDerivedType(tag: DW_TAG_member, name: "item", scope: !7, file: !1, line: 2, baseType: !18, size: 32)
!9 = !DITemplateTypeParameter(name: "T", type: !18)
!10 = !DITemplateValueParameter(name: "N", type: !18, value: i32 4)
!11 = !DITemplateValueParameter(name: "Fn", type: !12, value: null)
!12 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !13, size: 64, dwarfAddressSpace: 0)
!13 = !DISubroutineType(types: !{!18})
!14 = !DITemplateValueParameter(tag: DW_TAG_GNU_template_template_param, name: "Store", value: !"Heap")
!15 = !DITemplateValueParameter(tag: DW_TAG_GNU_template_parameter_pack, name: "Rest", value: !{!16})
!16 = !DITemplateTypeParameter(type: !19)
!17 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !18, size: 64, dwarfAddressSpace: 1)
!18 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!19 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!20 = !DILocation(line: 5, column: 3, scope: !4)
!21 = !DILocation(line: 6, column: 3, scope: !4)
!22 = !DILocation(line: 7, column: 3, scope: !4)

; RECORDS: #dbg_value(i32 %n, ![[box:[0-9]+]], !DIExpression()
; CHECK-DAG: !DITemplateTypeParameter(name: "T"
; CHECK-DAG: !DITemplateValueParameter(name: "N", {{.*}} value: i32 4)
; REPORT: template parameter 'Fn' is left out
; REPORT: template parameter 'Store' is left out
