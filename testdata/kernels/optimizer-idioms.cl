// Source that the optimizer turns into odd widths, intrinsics, switches and lookup tables.
// FLAGS: -cl-std=CL2.0
// LAUNCH: 1 1 out:2
#include "check.h"

static int days(uint month) {
  switch (month & 7) {
    case 0: case 2: case 4: return 31;
    case 1: return 28;
    case 3: case 5: return 30;
    default: return -1;
  }
}

kernel void helper(global long *out, int value) { CHECK(value == 42); }

kernel void k(global long *out) {
  const uint n = HIDE(uint, 100000), word = HIDE(uint, 0x12345678);
  const ulong m = HIDE(ulong, 3000);
  uint sum = 0;
  ulong squares = 0;
  for (uint i = 0; i < n; ++i) sum += i;
  for (ulong i = 0; i < m; ++i) squares += i * i;
  CHECK(sum == 704982704 && squares == 8995500500ul);

  CHECK((word << 24 | (word & 0xFF00) << 8 | (word >> 8 & 0xFF00) | word >> 24) == 0x78563412);
  CHECK((word << 4 | word >> 28) == 0x23456781 && (word << 8 | n >> 24) == 0x34567800);
  CHECK((n > word ? n - word : 0) == 0 && (word != 0 && n * word / word != n));
  CHECK(days(n + 1) == 28 && days(n + 7) == -1 && days(word) == 31);

  const int4 v = HIDE(int4, (int4)(1, -2, 3, 4));
  CHECK(!(v.x > 0 && v.y > 0 && v.z > 0 && v.w > 0) && v.x + v.y + v.z + v.w == 6);
  const uchar16 bytes = as_uchar16(v);
  CHECK(bytes[n & 4] == 1 && as_long2(bytes.sfedcba9876543210).x == 0x0300000004000000);

  int (^scaled)(int) = ^(int x) { return x * (int)m; };
  CHECK(scaled(2) == 6000);
  helper(out, 40 + days(n + 3) / 15);
  DONE;
}
