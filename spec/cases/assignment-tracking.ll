; Variable total is described by #dbg_assign records, and its last store was deleted as dead. With n = 4,
; total reads 4 at line 4 and reads 99 at line 6, although its stack slot still holds 4 there.
; RULES: value-holds
; ARGUMENTS: [] 4
; AT 4: total = 4
; AT 6: total = 99

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !5 {
entry:
  %total = alloca i32, align 4, !DIAssignID !8
    #dbg_assign(i1 undef, !7, !DIExpression(), !8, ptr %total, !DIExpression(), !13)
  store i32 %n, ptr %total, align 4, !dbg !14, !DIAssignID !9
    #dbg_assign(i32 %n, !7, !DIExpression(), !9, ptr %total, !DIExpression(), !14)
  %v = load volatile i32, ptr %total, align 4, !dbg !15
    #dbg_assign(i32 99, !7, !DIExpression(), !10, ptr %total, !DIExpression(), !16)
  store i32 %v, ptr addrspace(1) %out, align 4, !dbg !17
  ret void, !dbg !18
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "assignment-tracking.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!5 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !6, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!6 = !DISubroutineType(types: !{null, !11, !12})
!7 = !DILocalVariable(name: "total", scope: !5, file: !1, line: 2, type: !12)
!8 = distinct !DIAssignID()
!9 = distinct !DIAssignID()
!10 = distinct !DIAssignID()
!11 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !12, size: 64, dwarfAddressSpace: 1)
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !DILocation(line: 2, column: 3, scope: !5)
!14 = !DILocation(line: 3, column: 3, scope: !5)
!15 = !DILocation(line: 4, column: 3, scope: !5)
!16 = !DILocation(line: 5, column: 3, scope: !5)
!17 = !DILocation(line: 6, column: 3, scope: !5)
!18 = !DILocation(line: 7, column: 3, scope: !5)

; CHECK: store i32 %n, ptr [[slot:%[0-9]+]]
; CHECK-NEXT: #dbg_value(ptr [[slot]], ![[total:[0-9]+]], !DIExpression(DW_OP_deref)
; CHECK-NEXT: load volatile
; CHECK-NEXT: store i32 99
; CHECK-NEXT: #dbg_value(i32 99, ![[total]], !DIExpression()
