// The product reaches the sum through memory and a call.
// FLAGS: -O0
// SPIRV: ContractionOff
#pragma OPENCL FP_CONTRACT OFF
static float product(float a, float b) { return a * b; }
kernel void k(global float *out, float a, float b) {
  float m = product(a, b);
  out[0] = m + a;
}
