; The control case: nothing here is beyond any of the three debug sets. With n = 20, variable twice reads 40
; at line 3, and variable seven reads 7. The module is valid and nothing is reported as lost.
; RULES: value-holds extension-declared known-instruction void-result operand-count defined-id outside-functions line-range function-definition entry-point-defined
; ARGUMENTS: [] 20
; AT 3: twice = 40
; AT 3: seven = 7
; HOLDS: DebugCompilationUnit
; HOLDS: DebugSource
; HOLDS: DebugFunction k

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
  %twice = shl i32 %n, 1, !dbg !10
    #dbg_value(i32 %twice, !6, !DIExpression(), !10)
    #dbg_value(i32 7, !7, !DIExpression(), !10)
  store i32 %twice, ptr addrspace(1) %out, align 4, !dbg !11
  ret void, !dbg !12
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "plain-value.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null, !8, !9})
!6 = !DILocalVariable(name: "twice", scope: !4, file: !1, line: 2, type: !9)
!7 = !DILocalVariable(name: "seven", scope: !4, file: !1, line: 2, type: !9)
!8 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !9, size: 64, dwarfAddressSpace: 1)
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = !DILocation(line: 2, column: 3, scope: !4)
!11 = !DILocation(line: 3, column: 3, scope: !4)
!12 = !DILocation(line: 4, column: 3, scope: !4)

; RECORDS: [[doubled:%[0-9]+]] = shl i32 %n, 1
; RECORDS: #dbg_value(i32 [[doubled]], ![[twice:[0-9]+]], !DIExpression()
; RECORDS: #dbg_value(i32 7, ![[seven:[0-9]+]], !DIExpression()
; RECORDS-DAG: ![[twice]] = !DILocalVariable(name: "twice"
; RECORDS-DAG: ![[seven]] = !DILocalVariable(name: "seven"
; SPIRV: ; Version: 1.0
