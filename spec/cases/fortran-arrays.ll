; Array grid has the bounds (-2:2, 1:3); array view takes its address and bounds from a descriptor. With n =
; 4, at line 5 grid has 15 elements, grid(-2,1) reads 4, and view is view(1:4) over the memory at out. A set
; without lower bounds or descriptors keeps the extents 5 and 3 and does not show the descriptor as view's
; elements.
; RULES: array-count type-meaning
; ARGUMENTS: [7] 4
; AT 5: grid[0][0] = 4
; AT 5: view[0] = 7 or unavailable

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
  %grid = alloca [15 x i32], align 4
  %desc = alloca { ptr addrspace(1), i64 }, align 8
    #dbg_declare(ptr %grid, !7, !DIExpression(), !15)
    #dbg_declare(ptr %desc, !8, !DIExpression(), !16)
  store ptr addrspace(1) %out, ptr %desc, align 8, !dbg !16
  %ub = getelementptr inbounds { ptr addrspace(1), i64 }, ptr %desc, i32 0, i32 1, !dbg !16
  %len = sext i32 %n to i64, !dbg !16
  store i64 %len, ptr %ub, align 8, !dbg !16
  store i32 %n, ptr %grid, align 4, !dbg !17
  store i32 %n, ptr addrspace(1) %out, align 4, !dbg !18
  ret void, !dbg !19
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_Fortran90, file: !1, producer: "case", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "fortran-arrays.f90", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null, !14, !6})
!6 = !DIBasicType(name: "integer", size: 32, encoding: DW_ATE_signed)
!7 = !DILocalVariable(name: "grid", scope: !4, file: !1, line: 2, type: !9)
!8 = !DILocalVariable(name: "view", scope: !4, file: !1, line: 3, type: !12)
!9 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, size: 480, elements: !{!10, !11})
!10 = !DISubrange(lowerBound: -2, upperBound: 2)
!11 = !DISubrange(lowerBound: 1, upperBound: 3)
!12 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, elements: !{!13}, dataLocation: !DIExpression(DW_OP_push_object_address, DW_OP_deref))
!13 = !DISubrange(lowerBound: 1, upperBound: !DIExpression(DW_OP_push_object_address, DW_OP_plus_uconst, 8, DW_OP_deref))
!14 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64, dwarfAddressSpace: 1)
!15 = !DILocation(line: 2, column: 3, scope: !4)
!16 = !DILocation(line: 3, column: 3, scope: !4)
!17 = !DILocation(line: 4, column: 3, scope: !4)
!18 = !DILocation(line: 5, column: 3, scope: !4)
!19 = !DILocation(line: 6, column: 3, scope: !4)

; CHECK-DAG: DW_TAG_array_type, {{.*}} size: 480
; CHECK-DAG: DW_TAG_array_type, {{.*}} size: 160
; CHECK-DAG: !DISubrange(count: 5)
; CHECK-DAG: !DISubrange(count: 3)
; CHECK-DAG: DW_TAG_structure_type, {{.*}} DIFlagFwdDecl
; WARNING: fortran-arrays.f90:2: warning: an array type in variable 'grid' is indexed from 0
; REPORT: variable 'view' is shown without its content
