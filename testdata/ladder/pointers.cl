// Dead pointers, from a variable index and through a cast.
// LAUNCH: 1 1 out:8 i64:3
kernel void k(global long *out, long a) {
  volatile global long *o = out;
  o[3] = 41;
  o[5] = 42;
  global long *element = out + a;
  global int *halves = (global int *)out + (a * 2 + 4);
  o[0] = 1; // *element = 41; *halves = 42
}
