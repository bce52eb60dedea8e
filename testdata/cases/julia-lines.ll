; Line tables as Julia writes them. Only the draft has a code for the language.
target triple = "spir64-unknown-unknown"
define internal fastcc void @fail() noinline noreturn !dbg !7 {
  call void @llvm.trap(), !dbg !12
  unreachable, !dbg !12
}
define spir_kernel void @k(ptr addrspace(1) %out, i64 %n) !dbg !4 {
  %v = add i64 %n, 1, !dbg !9
  %bad = icmp slt i64 %v, 0, !dbg !13
  br i1 %bad, label %throw, label %go, !dbg !13
throw:
  call fastcc void @fail(), !dbg !11
  unreachable, !dbg !11
go:
  store i64 %v, ptr addrspace(1) %out, !dbg !11
  ret void, !dbg !11
}
!llvm.dbg.cu = !{!0, !20, !21}
!0 = distinct !DICompileUnit(language: DW_LANG_Julia, file: !1, producer: "julia", isOptimized: true, emissionKind: LineTablesOnly, nameTableKind: None)
!20 = distinct !DICompileUnit(language: DW_LANG_Julia, file: !1, producer: "julia", isOptimized: true, emissionKind: LineTablesOnly, nameTableKind: None)
!21 = distinct !DICompileUnit(language: DW_LANG_Julia, file: !1, producer: "julia", isOptimized: true, emissionKind: NoDebug, nameTableKind: None)
!1 = !DIFile(filename: "julia", directory: ".")
!2 = !DIFile(filename: "/src/main.jl", directory: ".")
!3 = !DIFile(filename: "int.jl", directory: ".")
!4 = distinct !DISubprogram(name: "k", linkageName: "julia_k_1", scope: null, file: !2, line: 2, type: !5, scopeLine: 2, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{})
!6 = distinct !DISubprogram(name: "+;", linkageName: "+", scope: !3, file: !3, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!7 = distinct !DISubprogram(name: "#fail", linkageName: "julia_#fail_2", scope: null, file: !2, line: 9, type: !5, scopeLine: 9, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !20)
!8 = !DILocation(line: 3, scope: !4)
!9 = !DILocation(line: 87, scope: !6, inlinedAt: !8)
!11 = !DILocation(line: 4, scope: !4)
!12 = !DILocation(line: 10, scope: !7)
!13 = !DILocation(line: 0, scope: !4)
!llvm.module.flags = !{!90, !91}
!90 = !{i32 2, !"Debug Info Version", i32 3}
!91 = !{i32 2, !"Dwarf Version", i32 4}

; CHECK-DAG: !DILocation(line: 87,
; DRAFT-DAG: !DICompileUnit(language: DW_LANG_Julia
