// No product reaches the sum, so the driver may fuse what the source allows.
// SPIRV-NOT: ContractionOff
// SPIRV: OpFAdd
kernel void k(global float *out, global const float *in, float a) { out[0] = (in[0] + a) * a; }
