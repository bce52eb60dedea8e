; Variables declared at an address cast from, or offset into, a stack slot; DebugDeclare accepts only an
; OpVariable or an OpFunctionParameter. With n = 8, variable whole reads 8 and variable second (byte 4 of its
; slot) reads 9 at line 4.
; RULES: declared-storage declare-holds
; ARGUMENTS: [] 8
; AT 4: whole = 8
; AT 4: second = 9

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
  %one = alloca i32, align 4
  %two = alloca [2 x i32], align 4
  %cast = addrspacecast ptr %one to ptr addrspace(4)
  %part = getelementptr inbounds [2 x i32], ptr %two, i32 0, i32 1
    #dbg_declare(ptr addrspace(4) %cast, !6, !DIExpression(), !10)
  store i32 %n, ptr addrspace(4) %cast, align 4, !dbg !10
    #dbg_declare(ptr %part, !7, !DIExpression(), !11)
  %m = add i32 %n, 1, !dbg !11
  store i32 %m, ptr %part, align 4, !dbg !11
  store i32 %m, ptr addrspace(1) %out, align 4, !dbg !12
  ret void, !dbg !13
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "declare-derived-address.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null, !8, !9})
!6 = !DILocalVariable(name: "whole", scope: !4, file: !1, line: 2, type: !9)
!7 = !DILocalVariable(name: "second", scope: !4, file: !1, line: 3, type: !9)
!8 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !9, size: 64, dwarfAddressSpace: 1)
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = !DILocation(line: 2, column: 3, scope: !4)
!11 = !DILocation(line: 3, column: 3, scope: !4)
!12 = !DILocation(line: 4, column: 3, scope: !4)
!13 = !DILocation(line: 5, column: 3, scope: !4)

; CHECK: #dbg_declare(ptr %1, ![[whole:[0-9]+]], !DIExpression()
; CHECK: #dbg_declare(ptr %2, ![[second:[0-9]+]], !DIExpression(DW_OP_plus_uconst, 4)
; CHECK-DAG: ![[whole]] = !DILocalVariable(name: "whole"
; CHECK-DAG: ![[second]] = !DILocalVariable(name: "second"
