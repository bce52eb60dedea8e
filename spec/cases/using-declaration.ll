; A using-directive for namespace geo on line 4, and a using-declaration for its typedef index on line 5. Each
; DebugImportedEntity has exactly the seven operands that the specification lists, in that order. With n = 6,
; variable pos has the type geo::index and reads 6.
; RULES: operand-count reference-operand
; ARGUMENTS: [] 6
; AT 8: pos = 6
; HOLDS: DebugImportedEntity or unavailable except in nonsemantic

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
    #dbg_value(i32 %n, !6, !DIExpression(), !13)
  store i32 %n, ptr addrspace(1) %out, align 4, !dbg !14
  ret void, !dbg !15
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, producer: "case", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, imports: !{!9, !10})
!1 = !DIFile(filename: "using-declaration.cpp", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 6, type: !5, scopeLine: 6, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null, !11, !12})
!6 = !DILocalVariable(name: "pos", scope: !4, file: !1, line: 7, type: !8)
!7 = !DINamespace(name: "geo", scope: null)
!8 = !DIDerivedType(tag: DW_TAG_typedef, name: "index", scope: !7, file: !1, line: 2, baseType: !12)
!9 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !0, entity: !7, file: !1, line: 4)
!10 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !0, entity: !8, file: !1, line: 5)
!11 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !12, size: 64, dwarfAddressSpace: 1)
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !DILocation(line: 7, column: 3, scope: !4)
!14 = !DILocation(line: 8, column: 3, scope: !4)
!15 = !DILocation(line: 9, column: 3, scope: !4)

; RECORDS: #dbg_value(i32 %n, ![[pos:[0-9]+]], !DIExpression()
; CHECK-DAG: ![[geo:[0-9]+]] = !DINamespace(name: "geo"
; CHECK-DAG: DW_TAG_typedef, name: "index", scope: ![[geo]]
; NONSEMANTIC-DAG: DW_TAG_imported_module, {{.*}} line: 4
; NONSEMANTIC-DAG: DW_TAG_imported_declaration, {{.*}} line: 5
; WARNING: using-declaration.cpp:4: warning: `using` declaration 'geo'
; WARNING: using-declaration.cpp:5: warning: `using` declaration 'index'
