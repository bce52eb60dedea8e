; Class Tile derives from Shape and has a method, so the class and the method refer to each other. With n = 6,
; tile.id (inherited, at byte 0) reads 1 and tile.side (at byte 4) reads 6 at line 11. Line 6 belongs to
; function area, and the module has no forward reference that its debug set forbids.
; RULES: type-meaning forward-reference reference-operand
; ARGUMENTS: [] 6
; AT 11: tile.id = 1
; AT 11: tile.side = 6
; AT 6: backtrace() = area:6 < k:11

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
  %tile = alloca [2 x i32], align 4
    #dbg_declare(ptr %tile, !6, !DIExpression(), !18)
  store [2 x i32] [i32 1, i32 0], ptr %tile, align 4, !dbg !18
  %side = getelementptr inbounds [2 x i32], ptr %tile, i64 0, i64 1, !dbg !18
  store i32 %n, ptr %side, align 4, !dbg !18
  %r = call spir_func i32 @_ZN4Tile4areaEv(ptr %tile), !dbg !19
  store i32 %r, ptr addrspace(1) %out, align 4, !dbg !19
  ret void, !dbg !20
}

define spir_func i32 @_ZN4Tile4areaEv(ptr %this) !dbg !15 {
entry:
  %p = getelementptr inbounds [2 x i32], ptr %this, i64 0, i64 1, !dbg !21
  %s = load i32, ptr %p, align 4, !dbg !21
  %a = mul i32 %s, %s, !dbg !21
  ret i32 %a, !dbg !21
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, producer: "case", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "class-with-base-and-method.cpp", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 9, type: !5, scopeLine: 9, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null, !16, !17})
!6 = !DILocalVariable(name: "tile", scope: !4, file: !1, line: 10, type: !9)
!7 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Shape", file: !1, line: 1, size: 32, elements: !{!8})
!8 = !DIDerivedType(tag: DW_TAG_member, name: "id", scope: !7, file: !1, line: 1, baseType: !17, size: 32)
!9 = distinct !DICompositeType(tag: DW_TAG_class_type, name: "Tile", file: !1, line: 3, size: 64, elements: !{!10, !11, !12})
!10 = !DIDerivedType(tag: DW_TAG_inheritance, scope: !9, baseType: !7, flags: DIFlagPublic, extraData: i32 0)
!11 = !DIDerivedType(tag: DW_TAG_member, name: "side", scope: !9, file: !1, line: 4, baseType: !17, size: 32, offset: 32, flags: DIFlagPublic)
!12 = !DISubprogram(name: "area", linkageName: "_ZN4Tile4areaEv", scope: !9, file: !1, line: 5, type: !13, scopeLine: 5, flags: DIFlagPublic | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!13 = !DISubroutineType(types: !{!17, !14})
!14 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !9, size: 64, dwarfAddressSpace: 0, flags: DIFlagArtificial | DIFlagObjectPointer)
!15 = distinct !DISubprogram(name: "area", scope: !9, file: !1, line: 5, type: !13, scopeLine: 5, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, linkageName: "_ZN4Tile4areaEv", declaration: !12)
!16 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !17, size: 64, dwarfAddressSpace: 1)
!17 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!18 = !DILocation(line: 10, column: 3, scope: !4)
!19 = !DILocation(line: 11, column: 3, scope: !4)
!20 = !DILocation(line: 12, column: 3, scope: !4)
!21 = !DILocation(line: 6, column: 3, scope: !15)

; CHECK: #dbg_declare(
; CHECK-DAG: name: "id", {{.*}} size: 32)
; CHECK-DAG: name: "side", {{.*}} offset: 32
; CHECK-DAG: ![[area:[0-9]+]] = distinct !DISubprogram(name: "area", {{.*}} declaration:
; CHECK-DAG: !DILocation(line: 6, column: 3, scope: ![[area]])
; OPENCL-DAG: DW_TAG_inheritance
