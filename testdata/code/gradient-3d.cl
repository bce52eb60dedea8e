// The validator wants three components in a gradient, and the GPU compiler four.
// FLAGS: -cl-std=CL2.0
// GPU: send.smpl
kernel void k(global float4 *out, read_only image3d_t image, sampler_t s, float4 c) { out[0] = read_imagef(image, s, c, c, c); }
