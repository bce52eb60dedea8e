; A global struct with padding.
; RULES: global-meaning
; ARGUMENTS: []
; AT 3: g.tag = -1
; AT 4: g.tag = 7
; AT 4: g.count = 42

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

@g = addrspace(1) global { i8, i64 } { i8 -1, i64 42 }, align 8, !dbg !9

define spir_kernel void @k(ptr addrspace(1) %out) !dbg !4 {
entry:
  store i8 7, ptr addrspace(1) @g, align 8, !dbg !6
  store volatile i32 1, ptr addrspace(1) %out, align 4, !dbg !7
  ret void, !dbg !8
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, emissionKind: FullDebug, globals: !{!9})
!1 = !DIFile(filename: "global-struct.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null})
!6 = !DILocation(line: 3, column: 3, scope: !4)
!7 = !DILocation(line: 4, column: 3, scope: !4)
!8 = !DILocation(line: 20, column: 3, scope: !4)
!9 = !DIGlobalVariableExpression(var: !10, expr: !DIExpression())
!10 = distinct !DIGlobalVariable(name: "g", scope: !0, file: !1, line: 1, type: !11, isLocal: false, isDefinition: true)
!11 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Mixed", file: !1, line: 1, size: 128, elements: !{!12, !13})
!12 = !DIDerivedType(tag: DW_TAG_member, name: "tag", scope: !11, file: !1, line: 1, baseType: !14, size: 8, offset: 0)
!13 = !DIDerivedType(tag: DW_TAG_member, name: "count", scope: !11, file: !1, line: 1, baseType: !15, size: 64, offset: 64)
!14 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!15 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
