// The product reaches the sum through a swizzle.
// SPIRV: ContractionOff
// GPU-NOT: {{ mad }}
// GPU: {{ add }}
// GPU-NOT: {{ mad }}
#pragma OPENCL FP_CONTRACT OFF
kernel void k(global float2 *out, float4 a, float4 b) { float4 m = a * b; out[0] = m.lo + m.hi; }
