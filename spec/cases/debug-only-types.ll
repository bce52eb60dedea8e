; A half, a double and a 64-bit integer occur only in debug records; the code uses 32-bit integers alone. The
; module declares no capability that its build without debug info lacks (no Float16, Float16Buffer, Float64 or
; Int64). Variables h, d and big read 1.5, 0.25 and 0x200000003, or are unavailable.
; RULES: value-holds
; ARGUMENTS: [] 1
; AT 5: h = 1.5 or unavailable
; AT 5: d = 0.25 or unavailable
; AT 5: big = 0x200000003 or unavailable

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
    #dbg_value(half 0xH3E00, !6, !DIExpression(), !14)
    #dbg_value(double 2.500000e-01, !7, !DIExpression(), !15)
    #dbg_value(i64 8589934595, !8, !DIExpression(), !16)
  store i32 %n, ptr addrspace(1) %out, align 4, !dbg !17
  ret void, !dbg !18
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "debug-only-types.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null, !9, !10})
!6 = !DILocalVariable(name: "h", scope: !4, file: !1, line: 2, type: !11)
!7 = !DILocalVariable(name: "d", scope: !4, file: !1, line: 3, type: !12)
!8 = !DILocalVariable(name: "big", scope: !4, file: !1, line: 4, type: !13)
!9 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !10, size: 64, dwarfAddressSpace: 1)
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!11 = !DIBasicType(name: "half", size: 16, encoding: DW_ATE_float)
!12 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!13 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!14 = !DILocation(line: 2, column: 3, scope: !4)
!15 = !DILocation(line: 3, column: 3, scope: !4)
!16 = !DILocation(line: 4, column: 3, scope: !4)
!17 = !DILocation(line: 5, column: 3, scope: !4)
!18 = !DILocation(line: 6, column: 3, scope: !4)

; CHECK: #dbg_value(i32 15872, ![[h:[0-9]+]], !DIExpression()
; CHECK: #dbg_value(i32 0, ![[d:[0-9]+]], !DIExpression(DW_OP_LLVM_fragment, 0, 32)
; CHECK: #dbg_value(i32 1070596096, ![[d]], !DIExpression(DW_OP_LLVM_fragment, 32, 32)
; CHECK: #dbg_value(i32 3, ![[big:[0-9]+]], !DIExpression(DW_OP_LLVM_fragment, 0, 32)
; CHECK: #dbg_value(i32 2, ![[big]], !DIExpression(DW_OP_LLVM_fragment, 32, 32)
; CHECK-DAG: ![[h]] = !DILocalVariable(name: "h"
; CHECK-DAG: ![[d]] = !DILocalVariable(name: "d"
; CHECK-DAG: ![[big]] = !DILocalVariable(name: "big"
