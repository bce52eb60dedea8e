; The constant survives the converter and the pre-pass alike.
target triple = "spir64"
define spir_kernel void @k() !dbg !3 { ret void, !dbg !6 }
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug, globals: !{!7})
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!1 = !DIFile(filename: "a.cl", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{null})
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DILocation(line: 2, scope: !3)
!7 = !DIGlobalVariableExpression(var: !8, expr: !DIExpression(DW_OP_constu, 18446744073709551613, DW_OP_stack_value))
!8 = distinct !DIGlobalVariable(name: "g", scope: !0, file: !1, line: 1, type: !5, isLocal: true, isDefinition: true)

; SPIRV: DebugGlobalVariable {{.*}} %uint_4294967293
; PREPASS: expr: !DIExpression(DW_OP_constu, 4294967293, DW_OP_stack_value)
