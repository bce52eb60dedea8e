; Variable triple is computed, and must be true or unavailable after the barrier, which only one path has. Variable
; renewed gets a plain value before the barrier, which nothing ends.
; RULES: value-holds
; ARGUMENTS: [] 7
; AT 3: triple = 21 or unavailable except in nonsemantic-200
; AT 5: triple = 21 or unavailable
; AT 5: renewed = 1
; AT 6: renewed = 1

target triple = "spir64-unknown-unknown"

declare spir_func void @_Z7barrierj(i32)

define spir_func void @synchronize() {
  call spir_func void @_Z7barrierj(i32 1)
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
    #dbg_value(i32 %n, !7, !DIExpression(DW_OP_constu, 3, DW_OP_mul, DW_OP_stack_value), !102)
    #dbg_value(i32 %n, !8, !DIExpression(DW_OP_constu, 5, DW_OP_mul, DW_OP_stack_value), !102)
  %odd = trunc i32 %n to i1, !dbg !103
  br i1 %odd, label %wait, label %end, !dbg !103
wait:
    #dbg_value(i32 1, !8, !DIExpression(), !104)
  call spir_func void @synchronize(), !dbg !104
  br label %end, !dbg !105
end:
  ret void, !dbg !106
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}
!opencl.ocl.version = !{!200}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "slot-across-barrier.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null})
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocalVariable(name: "triple", scope: !4, file: !1, line: 2, type: !6)
!8 = !DILocalVariable(name: "renewed", scope: !4, file: !1, line: 2, type: !6)
!102 = !DILocation(line: 2, column: 3, scope: !4)
!103 = !DILocation(line: 3, column: 3, scope: !4)
!104 = !DILocation(line: 4, column: 3, scope: !4)
!105 = !DILocation(line: 5, column: 3, scope: !4)
!106 = !DILocation(line: 6, column: 3, scope: !4)
!200 = !{i32 2, i32 0}

; CHECK: store i32 1, ptr [[home:%[0-9]+]]
; CHECK-NEXT: call spir_func void @synchronize()
; CHECK-NEXT: getelementptr i32, ptr [[home]]
