; Pointer p was optimized away, but the value it pointed to is known (DW_OP_LLVM_implicit_pointer). With n =
; 17, variable target reads 17 and p is either unavailable or an implicit pointer whose target reads 17; p
; never reads as address 17.
; RULES: known-operation
; ARGUMENTS: [] 17
; AT 4: target = 17
; AT 4: p = unavailable

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
    #dbg_value(i32 %n, !6, !DIExpression(), !11)
    #dbg_value(i32 %n, !7, !DIExpression(DW_OP_LLVM_implicit_pointer), !12)
  store i32 %n, ptr addrspace(1) %out, align 4, !dbg !13
  ret void, !dbg !14
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "implicit-pointer.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null, !9, !10})
!6 = !DILocalVariable(name: "target", scope: !4, file: !1, line: 2, type: !10)
!7 = !DILocalVariable(name: "p", scope: !4, file: !1, line: 3, type: !8)
!8 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !10, size: 64, dwarfAddressSpace: 0)
!9 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !10, size: 64, dwarfAddressSpace: 1)
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!11 = !DILocation(line: 2, column: 3, scope: !4)
!12 = !DILocation(line: 3, column: 3, scope: !4)
!13 = !DILocation(line: 4, column: 3, scope: !4)
!14 = !DILocation(line: 5, column: 3, scope: !4)

; RECORDS: #dbg_value(i32 %n, ![[target:[0-9]+]], !DIExpression()
; RECORDS: #dbg_value(i32 undef, ![[p:[0-9]+]], !DIExpression()
; RECORDS-DAG: ![[target]] = !DILocalVariable(name: "target"
; RECORDS-DAG: ![[p]] = !DILocalVariable(name: "p"
; WARNING: implicit-pointer.cl:3:3: warning: variable 'p' is shown as optimized out here: DW_OP_LLVM_implicit_pointer
