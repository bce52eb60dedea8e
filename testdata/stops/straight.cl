// No loop and no branch: locals that only the debugger wants, a constant, and a vector with an unused last lane.
__attribute__((noinline)) void stop(volatile global long *out) { *out = 0; }
kernel void k(global long *out, long a, long b) {
  const int limit = 40;
  const int low = a & 255, tripled = low * 3;
  const long difference = a - b;
  const bool is_negative = b < 0;
  stop(out);
  const uint4 scaled = (uint4)(low, b, a >> 8, a >> 12) * (uint)b;
  out[1] = scaled.x + scaled.y * scaled.z;
  stop(out);
  const short shifted = difference << 2;
  out[2] = difference;
  stop(out);
}
