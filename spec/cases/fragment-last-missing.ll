; Only the first element is known. The last shows nothing, whatever says so.
; RULES: fragment-meaning
; ARGUMENTS: [] 42
; AT 3: x[0] = 42
; AT 3: x[1] = unavailable

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
    #dbg_value(i32 %n, !6, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !7)
  store volatile i32 1, ptr addrspace(1) %out, align 4, !dbg !8
  ret void, !dbg !10
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}
!opencl.ocl.version = !{!200}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "fragment-last-missing.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null})
!6 = !DILocalVariable(name: "x", scope: !4, file: !1, line: 2, type: !12)
!7 = !DILocation(line: 2, column: 3, scope: !4)
!8 = !DILocation(line: 3, column: 3, scope: !4)
!9 = !DILocation(line: 4, column: 3, scope: !4)
!10 = !DILocation(line: 20, column: 3, scope: !4)
!11 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!12 = !DICompositeType(tag: DW_TAG_array_type, baseType: !11, size: 64, elements: !{!DISubrange(count: 2)})
!200 = !{i32 2, i32 0}

; CHECK: DW_OP_LLVM_fragment, 63, 1)
