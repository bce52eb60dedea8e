; Values computed from a DIArgList. With a = 10 and b = 3, variable diff reads 7 or is unavailable; it never
; reads 10 or an expression whose second input is missing. Variable next has a list of one value, which every
; set can express: it reads 4.
; RULES: operation-meaning known-operation
; ARGUMENTS: [] 10 3
; AT 4: diff = 7 or unavailable
; AT 4: next = 4

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %a, i32 %b) !dbg !4 {
entry:
    #dbg_value(!DIArgList(i32 %a, i32 %b), !6, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_minus, DW_OP_stack_value), !10)
    #dbg_value(!DIArgList(i32 %b), !7, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_plus_uconst, 1, DW_OP_stack_value), !11)
  store i32 %a, ptr addrspace(1) %out, align 4, !dbg !12
  ret void, !dbg !13
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "multi-location.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null, !8, !9, !9})
!6 = !DILocalVariable(name: "diff", scope: !4, file: !1, line: 2, type: !9)
!7 = !DILocalVariable(name: "next", scope: !4, file: !1, line: 3, type: !9)
!8 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !9, size: 64, dwarfAddressSpace: 1)
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = !DILocation(line: 2, column: 3, scope: !4)
!11 = !DILocation(line: 3, column: 3, scope: !4)
!12 = !DILocation(line: 4, column: 3, scope: !4)
!13 = !DILocation(line: 5, column: 3, scope: !4)

; CHECK: sub i32 %a, %b
; CHECK: store {{.*}}, ptr [[diff_slot:%[0-9]+]]
; CHECK: #dbg_declare(ptr [[diff_slot]], ![[diff:[0-9]+]], !DIExpression()
; CHECK-DAG: ![[diff]] = !DILocalVariable(name: "diff"
; RECORDS: #dbg_value(i32 %b, ![[next:[0-9]+]], !DIExpression(DW_OP_plus_uconst, 1, DW_OP_stack_value)
; RECORDS-DAG: ![[next]] = !DILocalVariable(name: "next"
