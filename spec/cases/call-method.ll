; A method has a declaration in its class, and an object pointer.
; RULES: reference-operand known-flags forward-reference
; ARGUMENTS: [] [42]
; AT 11: this[0].item = 42
; AT 11: backtrace() = get:11 < k:3
; HOLDS: DebugFunctionDeclaration get

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_func void @_ZN3Box3getEv(ptr addrspace(1) %out, ptr addrspace(1) %this) !dbg !8 {
    #dbg_value(ptr addrspace(1) %this, !9, !DIExpression(), !10)
  store volatile i32 1, ptr addrspace(1) %out, align 4, !dbg !11
  ret void, !dbg !12
}

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) !dbg !4 {
entry:
  call spir_func void @_ZN3Box3getEv(ptr addrspace(1) %out, ptr addrspace(1) %in), !dbg !6
  ret void, !dbg !7
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, producer: "case", isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "call-method.cpp", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null})
!6 = !DILocation(line: 3, column: 3, scope: !4)
!7 = !DILocation(line: 20, column: 3, scope: !4)
!8 = distinct !DISubprogram(name: "get", scope: !13, file: !1, line: 10, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, linkageName: "_ZN3Box3getEv", declaration: !14)
!9 = !DILocalVariable(name: "this", scope: !8, file: !1, line: 10, type: !15, arg: 1, flags: DIFlagArtificial | DIFlagObjectPointer)
!10 = !DILocation(line: 10, column: 3, scope: !8)
!11 = !DILocation(line: 11, column: 3, scope: !8)
!12 = !DILocation(line: 12, column: 3, scope: !8)
!13 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Box", file: !1, line: 1, size: 32, elements: !{!14, !16})
!14 = !DISubprogram(name: "get", linkageName: "_ZN3Box3getEv", scope: !13, file: !1, line: 10, type: !5, spFlags: DISPFlagOptimized)
!15 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !13, size: 64, dwarfAddressSpace: 1)
!16 = !DIDerivedType(tag: DW_TAG_member, name: "item", scope: !13, file: !1, line: 1, baseType: !17, size: 32, offset: 0)
!17 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
