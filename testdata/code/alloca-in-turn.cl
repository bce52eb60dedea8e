// Memory that no later turn of the loop uses can be one variable.
// FLAGS: -cl-std=CL2.0 -O0
// LAUNCH: 1 1 out:1 i64:3
// GIVES: 6
kernel void k(global long *out, long n) {
  for (int i = 1; i <= n; i++) {
    long *p = __builtin_alloca(8);
    *p = i;
    out[0] += *p;
  }
}
