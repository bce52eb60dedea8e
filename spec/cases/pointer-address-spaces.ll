; Pointers priv, glob, cons, loc and gen have the storage classes Function, CrossWorkgroup, UniformConstant,
; Workgroup and Generic. Pointer bare names no address space and still gets a real storage class, never
; 0xFFFFFFFF. Pointer raw is a global pointer to void. Both glob and raw read the value of out.
; RULES: known-enumerant type-meaning
; ARGUMENTS: [] 1
; AT 9: storage(priv) = Function
; AT 9: storage(glob) = CrossWorkgroup
; AT 9: storage(cons) = UniformConstant
; AT 9: storage(loc) = Workgroup
; AT 9: storage(gen) = Generic
; AT 9: glob = 0x10000000
; AT 9: raw = 0x10000000

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
    #dbg_value(ptr addrspace(1) %out, !8, !DIExpression(), !21)
    #dbg_value(ptr addrspace(1) %out, !17, !DIExpression(), !22)
  store i32 %n, ptr addrspace(1) %out, align 4, !dbg !23
  ret void, !dbg !24
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "pointer-address-spaces.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !{!6, !8, !9, !11, !13, !15, !17})
!5 = !DISubroutineType(types: !{null, !19, !20})
!6 = !DILocalVariable(name: "priv", scope: !4, file: !1, line: 2, type: !7)
!7 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !20, size: 64, dwarfAddressSpace: 0)
!8 = !DILocalVariable(name: "glob", scope: !4, file: !1, line: 3, type: !19)
!9 = !DILocalVariable(name: "cons", scope: !4, file: !1, line: 4, type: !10)
!10 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !20, size: 64, dwarfAddressSpace: 2)
!11 = !DILocalVariable(name: "loc", scope: !4, file: !1, line: 5, type: !12)
!12 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !20, size: 64, dwarfAddressSpace: 3)
!13 = !DILocalVariable(name: "gen", scope: !4, file: !1, line: 6, type: !14)
!14 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !20, size: 64, dwarfAddressSpace: 4)
!15 = !DILocalVariable(name: "bare", scope: !4, file: !1, line: 7, type: !16)
!16 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !20, size: 64)
!17 = !DILocalVariable(name: "raw", scope: !4, file: !1, line: 8, type: !18)
!18 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64, dwarfAddressSpace: 1)
!19 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !20, size: 64, dwarfAddressSpace: 1)
!20 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!21 = !DILocation(line: 3, column: 3, scope: !4)
!22 = !DILocation(line: 8, column: 3, scope: !4)
!23 = !DILocation(line: 9, column: 3, scope: !4)
!24 = !DILocation(line: 10, column: 3, scope: !4)

; ADDS: GenericPointer
; RECORDS: #dbg_value(ptr addrspace(1) %out, ![[glob:[0-9]+]], !DIExpression()
; RECORDS: #dbg_value(ptr addrspace(1) %out, ![[raw:[0-9]+]], !DIExpression()
; RECORDS-DAG: ![[glob]] = !DILocalVariable(name: "glob"
; RECORDS-DAG: ![[raw]] = !DILocalVariable(name: "raw"
; RECORDS-DAG: dwarfAddressSpace: 0)
; RECORDS-DAG: dwarfAddressSpace: 2)
; RECORDS-DAG: dwarfAddressSpace: 3)
; RECORDS-DAG: dwarfAddressSpace: 4)
; RECORDS-DAG: baseType: null, size: 64, dwarfAddressSpace: 1)
