; Clang ends OpenCL expressions with "DW_OP_constu N (or DW_OP_lit0), DW_OP_swap, DW_OP_xderef" to mark an
; address space, even on plain values: it is no memory read. With n = 12, variable copy reads 12, next reads
; 13, slot reads 12 from private memory at line 6, and the global named shared reads 12 from local memory at
; line 7.
; RULES: operation-meaning global-meaning
; ARGUMENTS: [] 12
; AT 6: copy = 12
; AT 6: next = 13
; AT 6: slot = 12
; AT 7: shared = 12

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

@shared = internal addrspace(3) global i32 undef, align 4, !dbg !9

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
  %slot = alloca i32, align 4
    #dbg_value(i32 %n, !6, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !13)
    #dbg_value(i32 %n, !7, !DIExpression(DW_OP_plus_uconst, 1, DW_OP_lit0, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value), !14)
    #dbg_declare(ptr %slot, !8, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !15)
  store i32 %n, ptr %slot, align 4, !dbg !15
  store i32 %n, ptr addrspace(3) @shared, align 4, !dbg !16
  store i32 %n, ptr addrspace(1) %out, align 4, !dbg !17
  ret void, !dbg !18
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !{!9})
!1 = !DIFile(filename: "address-space-suffix.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null, !11, !12})
!6 = !DILocalVariable(name: "copy", scope: !4, file: !1, line: 2, type: !12)
!7 = !DILocalVariable(name: "next", scope: !4, file: !1, line: 3, type: !12)
!8 = !DILocalVariable(name: "slot", scope: !4, file: !1, line: 5, type: !12)
!9 = !DIGlobalVariableExpression(var: !10, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!10 = distinct !DIGlobalVariable(name: "shared", scope: !4, file: !1, line: 4, type: !12, isLocal: true, isDefinition: true)
!11 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !12, size: 64, dwarfAddressSpace: 1)
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !DILocation(line: 2, column: 3, scope: !4)
!14 = !DILocation(line: 3, column: 3, scope: !4)
!15 = !DILocation(line: 5, column: 3, scope: !4)
!16 = !DILocation(line: 6, column: 3, scope: !4)
!17 = !DILocation(line: 7, column: 3, scope: !4)
!18 = !DILocation(line: 8, column: 3, scope: !4)

; RECORDS: @shared = {{.*}} !dbg
; RECORDS: #dbg_value(i32 %n, ![[copy:[0-9]+]], !DIExpression()
; RECORDS: #dbg_value(i32 %n, ![[next:[0-9]+]], !DIExpression(DW_OP_plus_uconst, 1, DW_OP_stack_value)
; RECORDS: #dbg_declare(ptr %1, ![[slot:[0-9]+]], !DIExpression()
; RECORDS-DAG: ![[copy]] = !DILocalVariable(name: "copy"
; RECORDS-DAG: ![[next]] = !DILocalVariable(name: "next"
; RECORDS-DAG: ![[slot]] = !DILocalVariable(name: "slot"
; SPIRV: DebugGlobalVariable {{.*}} %shared
; SPIRV-NOT: Xderef
