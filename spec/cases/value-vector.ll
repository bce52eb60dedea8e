; Each lane of a vector that is computed.
; RULES: type-meaning
; ARGUMENTS: [] 1,2,3,4
; AT 3: x[0] = 1
; AT 3: x[3] = 16
; AT 3: length(x) = 4
; HOLDS: DebugTypeVector

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, <4 x i32> %v) !dbg !4 {
entry:
  %w = mul <4 x i32> %v, %v, !dbg !6
    #dbg_value(<4 x i32> %w, !7, !DIExpression(), !6)
  store <4 x i32> %w, ptr addrspace(1) %out, align 16, !dbg !8
  store volatile i32 1, ptr addrspace(1) %out, align 4, !dbg !9
  ret void, !dbg !10
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "value-vector.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null})
!6 = !DILocation(line: 2, column: 3, scope: !4)
!7 = !DILocalVariable(name: "x", scope: !4, file: !1, line: 2, type: !11)
!8 = !DILocation(line: 3, column: 3, scope: !4)
!9 = !DILocation(line: 4, column: 3, scope: !4)
!10 = !DILocation(line: 20, column: 3, scope: !4)
!11 = !DICompositeType(tag: DW_TAG_array_type, baseType: !12, size: 128, flags: DIFlagVector, elements: !{!DISubrange(count: 4)})
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
