; Needs LLVM 22 or newer. A #dbg_declare_value record gives a variable one value, not an address, for its
; whole scope. With n = 31, variable fixed reads 31 at lines 3 and 4; it is never read from memory at address
; 31.
; RULES: value-holds
; ARGUMENTS: [] 31
; LLVM: 22
; AT 3: fixed = 31
; AT 4: fixed = 31

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
    #dbg_declare_value(i32 %n, !6, !DIExpression(), !9)
  %m = add i32 %n, 1, !dbg !10
  store i32 %m, ptr addrspace(1) %out, align 4, !dbg !11
  ret void, !dbg !12
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "declare-value.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null, !7, !8})
!6 = !DILocalVariable(name: "fixed", scope: !4, file: !1, line: 2, type: !8)
!7 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !8, size: 64, dwarfAddressSpace: 1)
!8 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!9 = !DILocation(line: 2, column: 3, scope: !4)
!10 = !DILocation(line: 3, column: 3, scope: !4)
!11 = !DILocation(line: 4, column: 3, scope: !4)
!12 = !DILocation(line: 5, column: 3, scope: !4)

; RECORDS: #dbg_value(i32 %n, ![[fixed:[0-9]+]], !DIExpression()
; RECORDS-DAG: ![[fixed]] = !DILocalVariable(name: "fixed"
