// A variable takes values that were computed earlier. A driver that moves each record up to its value's definition
// would show b too early, and 5 afterwards.
// LAUNCH: 1 1 out:2 i64:4 i64:-13
kernel void k(global long *out, long first, long second) {
  volatile global long *o = out;
  long a = o[0] + first, b = o[1] + second;
  o[0] = 0;
  long x = 5;
  o[0] = 1; // x ~ 5
  x = a;
  o[0] = 2; // x = 4
  x = b + 1;
  o[0] = a; // x = -12
  x = second;
  o[1] = b; // x = -13
}
