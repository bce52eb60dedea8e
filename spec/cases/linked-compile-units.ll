; Two compile units in one module, as llvm-link leaves them. Kernel k belongs to linked-compile-units.cl;
; function bump and the global bias belong to library.cpp, and to its unit. With n = 1, bias reads 5, and
; variable sum reads 6 at line 4 of library.cpp.
; RULES: global-meaning source-operand
; ARGUMENTS: [] 1
; AT 2: bias = 5
; AT 4: sum = 6
; AT 4: file() = library.cpp

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

@bias = addrspace(1) global i32 5, align 4, !dbg !11

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
  %r = call spir_func i32 @bump(i32 %n), !dbg !15
  store i32 %r, ptr addrspace(1) %out, align 4, !dbg !16
  ret void, !dbg !17
}

define spir_func i32 @bump(i32 %x) !dbg !8 {
entry:
  %b = load i32, ptr addrspace(1) @bias, align 4, !dbg !18
  %sum = add i32 %x, %b, !dbg !18
    #dbg_value(i32 %sum, !10, !DIExpression(), !18)
  ret i32 %sum, !dbg !19
}

!llvm.dbg.cu = !{!0, !6}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "linked-compile-units.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null, !13, !14})
!6 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !7, producer: "case", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !{!11})
!7 = !DIFile(filename: "library.cpp", directory: "/src")
!8 = distinct !DISubprogram(name: "bump", scope: !7, file: !7, line: 2, type: !9, scopeLine: 2, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !6)
!9 = !DISubroutineType(types: !{!14, !14})
!10 = !DILocalVariable(name: "sum", scope: !8, file: !7, line: 3, type: !14)
!11 = !DIGlobalVariableExpression(var: !12, expr: !DIExpression())
!12 = distinct !DIGlobalVariable(name: "bias", scope: !6, file: !7, line: 1, type: !14, isLocal: false, isDefinition: true)
!13 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !14, size: 64, dwarfAddressSpace: 1)
!14 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!15 = !DILocation(line: 2, column: 3, scope: !4)
!16 = !DILocation(line: 3, column: 3, scope: !4)
!17 = !DILocation(line: 4, column: 3, scope: !4)
!18 = !DILocation(line: 3, column: 3, scope: !8)
!19 = !DILocation(line: 4, column: 3, scope: !8)

; CHECK: @bias = {{.*}} i32 5, {{.*}} !dbg
; RECORDS: #dbg_value(
; CHECK-DAG: ![[unit:[0-9]+]] = distinct !DICompileUnit({{.*}} globals:
; CHECK-DAG: !DISubprogram(name: "bump", {{.*}} unit: ![[unit]]
; CHECK-DAG: !DILocalVariable(name: "sum"
