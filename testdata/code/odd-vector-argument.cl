// A vector of five lanes is an argument and a result.
// LAUNCH: 1 1 out:1 i64:0
// GIVES: 9
typedef float float5 __attribute__((ext_vector_type(5)));
__attribute__((noinline)) float5 f(float5 a) { return a * a; }
kernel void k(global long *out, long z) { out[0] = f((float5)(z + 3)).s4; }
