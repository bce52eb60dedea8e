// Dead locals of every kind that the optimizer folds into an expression.
// LAUNCH: 1 1 out:4 i64:0x100000085 i64:-13 i32:-77 i32:5
kernel void k(global long *out, long a, long b, int n, int m) {
  volatile global long *o = out;
  int low = a;
  char byte = a;
  ushort shorter = b;
  long widened = n;
  ulong zeroed = (uint)n;
  int left = n << 3, right = n >> 2;
  uint logical = (uint)n >> 28;
  long product = a * b, scaled = b * 1000003;
  int quotient = n / m, rest = n % m, third = n / 3;
  long wide = b + 0x123456789, masked = a & 0xF000000FF;
  int difference = n - m, mixed = (n ^ m) | 16;
  bool zero = m == 0;
  o[0] = 1; // low = 133; (int)byte = -123; shorter = 65523; widened = -77; zeroed = 4294967219
  o[1] = 2; // left = -616; right = -20; logical = 15; product = -55834576577; scaled = -13000039
  o[2] = 3; // quotient = -15; rest = -2; third = -25; wide = 4886718332; masked = 4294967429
  o[3] = 4; // difference = -82; mixed = -74; (int)zero = 0
}
