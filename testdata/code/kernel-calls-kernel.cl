// Up to LLVM 20, one kernel could call another.
// LAUNCH: 1 1 out:1 i32:5
// GIVES: 8
__attribute__((noinline)) kernel void inner(global long *out, int a) {
  int sum = a + 2;
  out[0] = sum;
}
kernel void k(global long *out, int n) {
  int next = n + 1;
  inner(out, next);
}
