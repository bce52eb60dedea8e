; Locations that end: by poison, by an empty node, and a declaration whose storage is gone. With n = 2,
; variables a and b read 2 at line 3 and are unavailable at line 5; keeping the old value there is wrong.
; Variable gone is listed in the scope and is unavailable throughout.
; RULES: value-ends value-operand declared-storage
; ARGUMENTS: [] 2
; AT 3: a = 2
; AT 3: b = 2
; AT 5: a = unavailable
; AT 5: b = unavailable
; AT 5: gone = unavailable
; HOLDS: DebugLocalVariable gone

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
    #dbg_declare(ptr poison, !8, !DIExpression(), !11)
    #dbg_value(i32 %n, !6, !DIExpression(), !11)
    #dbg_value(i32 %n, !7, !DIExpression(), !11)
  %m = mul i32 %n, 5, !dbg !12
    #dbg_value(i32 poison, !6, !DIExpression(), !13)
    #dbg_value(!{}, !7, !DIExpression(), !13)
  store i32 %m, ptr addrspace(1) %out, align 4, !dbg !14
  ret void, !dbg !15
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "killed-location.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null, !9, !10})
!6 = !DILocalVariable(name: "a", scope: !4, file: !1, line: 2, type: !10)
!7 = !DILocalVariable(name: "b", scope: !4, file: !1, line: 2, type: !10)
!8 = !DILocalVariable(name: "gone", scope: !4, file: !1, line: 2, type: !10)
!9 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !10, size: 64, dwarfAddressSpace: 1)
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!11 = !DILocation(line: 2, column: 3, scope: !4)
!12 = !DILocation(line: 3, column: 3, scope: !4)
!13 = !DILocation(line: 4, column: 3, scope: !4)
!14 = !DILocation(line: 5, column: 3, scope: !4)
!15 = !DILocation(line: 6, column: 3, scope: !4)

; RECORDS: #dbg_value(i32 undef, ![[gone:[0-9]+]], !DIExpression()
; RECORDS: #dbg_value(i32 %n, ![[a:[0-9]+]], !DIExpression()
; RECORDS: #dbg_value(i32 %n, ![[b:[0-9]+]], !DIExpression()
; RECORDS: #dbg_value(i32 undef, ![[a]],
; RECORDS: #dbg_value(i32 undef, ![[b]],
; RECORDS-DAG: ![[gone]] = !DILocalVariable(name: "gone"
; RECORDS-DAG: ![[a]] = !DILocalVariable(name: "a"
; RECORDS-DAG: ![[b]] = !DILocalVariable(name: "b"
