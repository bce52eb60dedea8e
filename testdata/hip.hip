// The optimizer folds `scaled` into an expression that SPIR-V lacks.
__attribute__((global)) void k(volatile long *out, long a) {
  int scaled = (int)a * 7;
  out[0] = a;
}
