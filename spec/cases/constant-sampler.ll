; The call on line 2 has a source location, but becomes a module-level OpConstantSampler and not an
; instruction of the block. Variable smp names that constant or is unavailable, the store stays on line 3, and
; no line or scope marker is attached to the constant.
; RULES: inside-block line-meaning
; ARGUMENTS: [] 1
; AT 3: backtrace() = k:3
; HOLDS: DebugLocalVariable smp

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !dbg !4 {
entry:
  %smp = call spir_func target("spirv.Sampler") @__translate_sampler_initializer(i32 20), !dbg !12
    #dbg_value(target("spirv.Sampler") %smp, !6, !DIExpression(), !12)
  store i32 %n, ptr addrspace(1) %out, align 4, !dbg !13
  ret void, !dbg !14
}

declare spir_func target("spirv.Sampler") @__translate_sampler_initializer(i32)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "case", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "constant-sampler.cl", directory: "/src")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null, !10, !11})
!6 = !DILocalVariable(name: "smp", scope: !4, file: !1, line: 2, type: !7)
!7 = !DIDerivedType(tag: DW_TAG_typedef, name: "sampler_t", file: !1, baseType: !8)
!8 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !9, size: 64, dwarfAddressSpace: 2)
!9 = !DICompositeType(tag: DW_TAG_structure_type, name: "opencl_sampler_t", file: !1, flags: DIFlagFwdDecl)
!10 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !11, size: 64, dwarfAddressSpace: 1)
!11 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!12 = !DILocation(line: 2, column: 3, scope: !4)
!13 = !DILocation(line: 3, column: 3, scope: !4)
!14 = !DILocation(line: 4, column: 3, scope: !4)

; CHECK: [[sampler:%[0-9]+]] = call {{.*}} @__translate_sampler_initializer(i32 20)
; CHECK: #dbg_value({{.*}} [[sampler]],
; CHECK: store {{.*}} !dbg ![[line:[0-9]+]]
; CHECK: ![[line]] = !DILocation(line: 3,
; SPIRV-NOT: OpLine
; SPIRV: OpConstantSampler {{.*}} Clamp 0 Nearest
