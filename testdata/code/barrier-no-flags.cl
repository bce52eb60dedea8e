// In OpenCL 1.2 every barrier and fence is sequentially consistent, which is 16.
// SPIRV: OpControlBarrier %uint_2 %uint_2 %uint_16
// SPIRV: OpMemoryBarrier %uint_2 %uint_528
// LAUNCH: 1 1 out:1
// GIVES: 1
kernel void k(global int *out) { barrier(0); out[0] = 1; mem_fence(CLK_GLOBAL_MEM_FENCE); }
