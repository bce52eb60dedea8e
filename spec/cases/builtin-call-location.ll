; A work-item builtin is rewritten into a load of a built-in variable. The instructions that replace the call
; keep its line, 2, and for work-item 6 variable gid reads 6 at line 3.
; RULES: line-meaning value-holds
; ARGUMENTS: [] 1
; WORK-ITEM: 6
; AT 2: backtrace() = k:2
; AT 3: gid = 6

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
  %gid = call spir_func i64 @_Z13get_global_idj(i32 0), !dbg !12
    #dbg_value(i64 %gid, !6, !DIExpression(), !12)
  %low = trunc i64 %gid to i32, !dbg !13
  store i32 %low, ptr addrspace(1) %out, align 4, !dbg !13
  ret void, !dbg !14
}

declare spir_func i64 @_Z13get_global_idj(i32)

!opencl.ocl.version = !{!7}
!spirv.Source = !{!8}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "builtin-call-location.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null, !9, !10})
!6 = !DILocalVariable(name: "gid", scope: !4, file: !1, line: 2, type: !11)
!7 = !{i32 2, i32 0}
!8 = !{i32 3, i32 200000}
!9 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !10, size: 64, dwarfAddressSpace: 1)
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!11 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!12 = !DILocation(line: 2, column: 3, scope: !4)
!13 = !DILocation(line: 3, column: 3, scope: !4)
!14 = !DILocation(line: 4, column: 3, scope: !4)

; RECORDS: @_Z13get_global_idj(i32 0) {{.*}} !dbg ![[line:[0-9]+]]
; RECORDS: [[id:%[0-9]+]] = extractelement {{.*}}, i32 0, !dbg ![[line]]
; RECORDS: #dbg_value(i64 [[id]], ![[gid:[0-9]+]], !DIExpression()
; RECORDS-DAG: ![[gid]] = !DILocalVariable(name: "gid"
; RECORDS-DAG: ![[line]] = !DILocation(line: 2,
