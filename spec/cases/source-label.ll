; A source label, finish, which no debug set can describe. The label is dropped and reported, and nothing else
; changes: with n = 4, variable next reads 5 at the store, which is on line 5.
; RULES: line-meaning value-holds
; ARGUMENTS: [] 4
; AT 5: next = 5

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
  %next = add i32 %n, 1, !dbg !10
    #dbg_value(i32 %next, !6, !DIExpression(), !10)
  br label %finish, !dbg !11
finish:
    #dbg_label(!7, !12)
  store i32 %next, ptr addrspace(1) %out, align 4, !dbg !13
  ret void, !dbg !14
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "source-label.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !{!6, !7})
!5 = !DISubroutineType(types: !{null, !8, !9})
!6 = !DILocalVariable(name: "next", scope: !4, file: !1, line: 2, type: !9)
!7 = !DILabel(scope: !4, name: "finish", file: !1, line: 4)
!8 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !9, size: 64, dwarfAddressSpace: 1)
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = !DILocation(line: 2, column: 3, scope: !4)
!11 = !DILocation(line: 3, column: 3, scope: !4)
!12 = !DILocation(line: 4, column: 3, scope: !4)
!13 = !DILocation(line: 5, column: 3, scope: !4)
!14 = !DILocation(line: 6, column: 3, scope: !4)

; RECORDS: [[sum:%[0-9]+]] = add i32 %n, 1
; RECORDS: #dbg_value(i32 [[sum]], ![[next:[0-9]+]], !DIExpression()
; RECORDS: store {{.*}} !dbg ![[line:[0-9]+]]
; RECORDS: ![[line]] = !DILocation(line: 5,
; REPORT: source-label.cl:4: note: label 'finish' is dropped
