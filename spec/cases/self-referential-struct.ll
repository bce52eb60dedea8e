; Struct Node holds a pointer to Node, so its type graph is a cycle. With n = 21, node.key reads 21 at line 8,
; and node.next is a pointer at byte 8 that reads null. The module has no forward reference that its debug set
; forbids, and needs no extension to allow one.
; RULES: forward-reference type-meaning
; ARGUMENTS: [] 21
; AT 8: node.key = 21
; AT 8: node.next = 0

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
  %node = alloca { i32, ptr addrspace(1) }, align 8
    #dbg_declare(ptr %node, !6, !DIExpression(), !13)
  store i32 %n, ptr %node, align 8, !dbg !13
  %next = getelementptr inbounds { i32, ptr addrspace(1) }, ptr %node, i32 0, i32 1, !dbg !14
  store ptr addrspace(1) null, ptr %next, align 8, !dbg !14
  store i32 %n, ptr addrspace(1) %out, align 4, !dbg !15
  ret void, !dbg !16
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "self-referential-struct.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 5, type: !5, scopeLine: 5, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null, !11, !12})
!6 = !DILocalVariable(name: "node", scope: !4, file: !1, line: 6, type: !7)
!7 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Node", file: !1, line: 1, size: 128, elements: !{!8, !9})
!8 = !DIDerivedType(tag: DW_TAG_member, name: "key", scope: !7, file: !1, line: 2, baseType: !12, size: 32)
!9 = !DIDerivedType(tag: DW_TAG_member, name: "next", scope: !7, file: !1, line: 3, baseType: !10, size: 64, offset: 64)
!10 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !7, size: 64, dwarfAddressSpace: 1)
!11 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !12, size: 64, dwarfAddressSpace: 1)
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !DILocation(line: 6, column: 3, scope: !4)
!14 = !DILocation(line: 7, column: 3, scope: !4)
!15 = !DILocation(line: 8, column: 3, scope: !4)
!16 = !DILocation(line: 9, column: 3, scope: !4)

; CHECK: #dbg_declare(
; CHECK-DAG: name: "Node", {{.*}} size: 128
; CHECK-DAG: name: "key", {{.*}} size: 32)
; CHECK-DAG: name: "next", {{.*}} offset: 64
; SPIRV-NOT: relaxed_extended_instruction
