; Only a variable's home uses `@table`, and from SPIR-V 1.4 on the entry point must list it all the same.
target triple = "spir64"
@table = addrspace(1) global [4 x i32] zeroinitializer
@text = private addrspace(1) constant [2 x i8] c"a\00", section "llvm.metadata"
declare ptr addrspace(1) @llvm.ptr.annotation.p1.p1(ptr addrspace(1), ptr addrspace(1), ptr addrspace(1), i32, ptr addrspace(1))
define spir_kernel void @k(ptr addrspace(1) %out, i64 %n) !dbg !3 {
  %p = call ptr addrspace(1) @llvm.ptr.annotation.p1.p1(ptr addrspace(1) %out, ptr addrspace(1) @text, ptr addrspace(1) @text, i32 0, ptr addrspace(1) null)
  #dbg_value(!DIArgList(ptr addrspace(1) @table, i64 %n), !7, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !6)
  store i64 %n, ptr addrspace(1) %p, !dbg !6
  ret void, !dbg !6
}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!1 = !DIFile(filename: "a.cl", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{null})
!5 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!6 = !DILocation(line: 2, scope: !3)
!7 = !DILocalVariable(name: "end", scope: !3, file: !1, line: 1, type: !5)

; SPIRV: OpEntryPoint Kernel {{.*}} %table
; SPIRV: OpConvertPtrToU %ulong %table
