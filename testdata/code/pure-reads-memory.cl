// The second call must read the 7. The GPU compiler's reader takes `Pure` to mean that it reads nothing.
// SPIRV-NOT: Pure
// GPU-COUNT-2: {{call }}
// LAUNCH: 1 1 out:2 i64:0
// GIVES: 7 12
__attribute__((noinline)) long get(global const long *p) { return p[0]; }
kernel void k(global long *out, long i) {
  out[i] = 5;
  long a = get(out);
  out[i] = 7;
  out[1] = a + get(out);
}
