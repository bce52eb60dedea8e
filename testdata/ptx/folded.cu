// The optimizer folds `product` into an expression, which llc drops.
__attribute__((global)) void k(volatile int *out, int a) {
  int product = a * 7;
  out[0] = a;
}
