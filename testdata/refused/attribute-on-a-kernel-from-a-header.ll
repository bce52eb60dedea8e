; ERROR: /src/main.cpp:12:
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %out) "colour"="teal" !dbg !4 {
  store i32 0, ptr addrspace(1) %out, !dbg !DILocation(line: 12, scope: !5, inlinedAt: !7)
  ret void, !dbg !7
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "/src/main.cpp", directory: "")
!2 = !DIFile(filename: "/include/sycl/handler.hpp", directory: "")
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", file: !2, line: 327, type: !6, spFlags: DISPFlagDefinition, unit: !0)
!5 = distinct !DISubprogram(name: "operator()", file: !1, line: 11, type: !6, spFlags: DISPFlagDefinition, unit: !0)
!6 = !DISubroutineType(types: !{null})
!7 = distinct !DILocation(line: 328, scope: !4)
