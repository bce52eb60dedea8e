; A loop with two phis in different scopes, an unroll hint, and a record just before the branch. No
; NonSemantic instruction comes before or between the OpPhis, and nothing comes between OpLoopMerge and its
; branch. With n = 3, variables (i, sum) read (0, 0), (1, 0) and (2, 1) on reaching line 4, and sum reads 3 at
; line 6.
; RULES: after-phis before-merge value-holds
; ARGUMENTS: [] 3
; AT 4: i = 0
; AT 4: sum = 0
; AT 4#2: i = 1
; AT 4#2: sum = 0
; AT 4#3: i = 2
; AT 4#3: sum = 1
; AT 6: sum = 3

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
  br label %head, !dbg !13
head:
  %i = phi i32 [ 0, %entry ], [ %i1, %body ], !dbg !14
  %sum = phi i32 [ 0, %entry ], [ %sum1, %body ], !dbg !13
    #dbg_value(i32 %sum, !7, !DIExpression(), !13)
  %more = icmp slt i32 %i, %n, !dbg !14
    #dbg_value(i32 %i, !6, !DIExpression(), !14)
  br i1 %more, label %body, label %done, !dbg !13
body:
  %sum1 = add i32 %sum, %i, !dbg !15
  %i1 = add i32 %i, 1, !dbg !14
  br label %head, !dbg !14, !llvm.loop !9
done:
  store i32 %sum, ptr addrspace(1) %out, align 4, !dbg !16
  ret void, !dbg !17
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "phi-and-loop-placement.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null, !11, !12})
!6 = !DILocalVariable(name: "i", scope: !8, file: !1, line: 3, type: !12)
!7 = !DILocalVariable(name: "sum", scope: !4, file: !1, line: 2, type: !12)
!8 = distinct !DILexicalBlock(scope: !4, file: !1, line: 3, column: 3)
!9 = distinct !{!9, !10}
!10 = !{!"llvm.loop.unroll.disable"}
!11 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !12, size: 64, dwarfAddressSpace: 1)
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !DILocation(line: 2, column: 3, scope: !4)
!14 = !DILocation(line: 3, column: 3, scope: !8)
!15 = !DILocation(line: 4, column: 3, scope: !8)
!16 = !DILocation(line: 6, column: 3, scope: !4)
!17 = !DILocation(line: 7, column: 3, scope: !4)

; RECORDS: [[index:%[0-9]+]] = phi
; RECORDS-NEXT: [[total:%[0-9]+]] = phi
; RECORDS: #dbg_value(i32 [[total]], ![[sum:[0-9]+]], !DIExpression()
; RECORDS: #dbg_value(i32 [[index]], ![[i:[0-9]+]], !DIExpression()
; RECORDS: br {{.*}} !llvm.loop
; RECORDS-DAG: ![[sum]] = !DILocalVariable(name: "sum"
; RECORDS-DAG: ![[i]] = !DILocalVariable(name: "i"
; SPIRV: OpLoopMerge {{.*}} DontUnroll
; SPIRV-NEXT: OpBranchConditional
