// A struct that the optimizer splits, a static array, and a loop that cannot be unrolled as asked.
typedef struct { long low, high; } Pair;
kernel void k(volatile global long *out, long a) {
  local long shared[4];
  const Pair pair = {out[1], out[2] * a};
  shared[a & 3] = pair.low;
#ifdef WARN
  int unused;
#pragma unroll
  while (out[3]) out[4] = 0;
#endif
  out[0] = shared[1] + pair.high;
}
