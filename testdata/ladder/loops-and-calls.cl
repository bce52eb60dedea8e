// Dead locals in a loop, and in a function that is inlined twice.
// LAUNCH: 1 1 out:8 i32:3 i32:-5
static int report(volatile global long *o, int x) {
  int square = x * x;
  o[7] = x; // square = 25 | 9
  return x;
}

kernel void k(global long *out, int count, int n) {
  volatile global long *o = out;
  report(o, n);
  o[6] = 0;
  report(o, count);
#pragma nounroll
  for (int i = 0; i < count; ++i) {
    int step = i * n;
    long far = (long)i << 40;
    o[i] = 1; // step = 0 | -5 | -10; far = 0 | 1099511627776 | 2199023255552
  }
}
