// Each turn needs memory of its own, and SPIR-V has one variable.
// ERROR: an alloca in a loop, whose memory outlives the turn
kernel void k(global long *out, long z) {
  long *p[2];
  for (int i = 0; i < 2 + z; i++) { p[i] = __builtin_alloca(8); *p[i] = i + 1; }
  out[0] = *p[0];
}
