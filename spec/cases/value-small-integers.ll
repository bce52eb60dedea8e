; Values of 8 and 16 bits are read with the sign of their type.
; RULES: type-meaning known-enumerant
; ARGUMENTS: [] -2 -3
; AT 3: c = -2
; AT 3: uc = 254
; AT 3: s = -3
; AT 3: us = 65533

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i8 %a, i16 %b) !dbg !4 {
entry:
    #dbg_value(i8 %a, !6, !DIExpression(), !7)
    #dbg_value(i8 %a, !8, !DIExpression(), !7)
    #dbg_value(i16 %b, !9, !DIExpression(), !7)
    #dbg_value(i16 %b, !10, !DIExpression(), !7)
  store volatile i32 1, ptr addrspace(1) %out, align 4, !dbg !11
  ret void, !dbg !12
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "value-small-integers.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null})
!6 = !DILocalVariable(name: "c", scope: !4, file: !1, line: 2, type: !13)
!7 = !DILocation(line: 2, column: 3, scope: !4)
!8 = !DILocalVariable(name: "uc", scope: !4, file: !1, line: 2, type: !14)
!9 = !DILocalVariable(name: "s", scope: !4, file: !1, line: 2, type: !15)
!10 = !DILocalVariable(name: "us", scope: !4, file: !1, line: 2, type: !16)
!11 = !DILocation(line: 3, column: 3, scope: !4)
!12 = !DILocation(line: 20, column: 3, scope: !4)
!13 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!14 = !DIBasicType(name: "unsigned char", size: 8, encoding: DW_ATE_unsigned_char)
!15 = !DIBasicType(name: "short", size: 16, encoding: DW_ATE_signed)
!16 = !DIBasicType(name: "unsigned short", size: 16, encoding: DW_ATE_unsigned)
