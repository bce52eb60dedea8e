// Each local must show the value in its comment, with n = -7 and f = 2.5 in work-item 70.
#define STOP *out = 0
kernel void k(volatile global int *out, int n, float f) {
  uint u = n;
  int absolute = abs(n);                       // 7
  int smaller = min(n, 3);                     // -7
  uint larger = max(u, 3u);                    // 0xFFFFFFF9
  int clamped = clamp(n, -2, 2);               // -2
  int leading = clz(-n);                       // 29
  int ones = popcount(n);                      // 30
  uint rotated = rotate(u, 4u);                // 0xFFFFFF9F
  int high = mul_hi(n, 1 << 30);               // -2
  uint topped = add_sat(u, 100u);              // 0xFFFFFFFF
  int floored = sub_sat(n, 0x7FFFFFFF);        // -2147483648
  int picked = bitselect(0xFF00, 0x00FF, -n);  // 0xFF07
  int quotient = n / 2;                        // -3
  int remainder = n % 4;                       // -3
  float mixed = (f * n - 0.5f) / 4;            // -4.5
  float negated = -f;                          // -2.5
  float even = rint(f);                        // 2.0
  float away = round(f);                       // 3.0
  float down = floor(-f);                      // -3.0
  float root = sqrt(f * 10);                   // 5.0
  float rest = fmod(f, 1.0f);                  // 0.5
  float fused = fma(f, f, 1.0f);               // 7.25
  float from_unsigned = u;                     // 4294967296.0
  int cut = -f;                                // -2
  int ordered = f < 3 && f >= 2.5f && f != 1;  // 1
  int not_a_number = isnan(sqrt(-f));          // 1
  int4 lanes = (int4)(n, 1, 2, 3).wzyx * 2;
  int last = lanes.w;                          // -14
  int any_negative = any(lanes);               // 1
  int all_negative = all(lanes);               // 0
  int before = atomic_inc(out);                // 0
  int after = atomic_xchg(out, 5);             // 1
  size_t group = get_group_id(0);              // 1
  size_t size = get_global_size(0);            // 256
  STOP;
}
