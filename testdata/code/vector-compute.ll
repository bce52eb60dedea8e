; ESIMD: a variable in registers, a gather, and the modes of a kernel.
; SPIRV-DAG: OpExecutionMode %{{.*}} SharedLocalMemorySizeINTEL 64
; SPIRV-DAG: OpExecutionMode %{{.*}} RoundingModeRTZ 32
; SPIRV-DAG: OpExecutionMode %{{.*}} DenormPreserve 32
; SPIRV-DAG: OpExecutionMode %{{.*}} DenormFlushToZero 64
; SPIRV-DAG: OpDecorate %k VectorComputeFunctionINTEL
; SPIRV-DAG: OpDecorate %kept GlobalVariableOffsetINTEL 32
; SPIRV-DAG: OpTypeVector %float 16
; SPIRV-DAG: %kept = OpVariable %{{.*}} Private
; SPIRV-DAG: OpMaskedGatherINTEL
target triple = "spir64"
@kept = internal global <16 x float> undef #1
define spir_kernel void @k(ptr addrspace(1) %out, i64 %base) #0 {
  %one = insertelement <16 x i64> zeroinitializer, i64 %base, i32 0
  %addresses = inttoptr <16 x i64> %one to <16 x ptr addrspace(1)>
  %mask = icmp ne <16 x i64> %one, zeroinitializer
  %old = load <16 x float>, ptr @kept
  %new = call <16 x float> @llvm.masked.gather.v16f32.v16p1(<16 x ptr addrspace(1)> %addresses, i32 4, <16 x i1> %mask, <16 x float> %old)
  store <16 x float> %new, ptr addrspace(1) %out
  ret void
}
declare <16 x float> @llvm.masked.gather.v16f32.v16p1(<16 x ptr addrspace(1)>, i32, <16 x i1>, <16 x float>)
attributes #0 = { "VCFunction" "VCSLMSize"="64" "VCFloatControl"="176" }
attributes #1 = { "VCGlobalVariable" "VCByteOffset"="32" }
