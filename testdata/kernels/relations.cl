// LAUNCH: 1 1 out:2
#include "check.h"

kernel void k(global long *out) {
  const float4 v = HIDE(float4, (float4)(NAN, -INFINITY, 0x1p-140f, 2)), w = HIDE(float4, (float4)(1, 1, 0, 2));
  SAME(isnan(v), (int4)(-1, 0, 0, 0));
  SAME(isinf(v), (int4)(0, -1, 0, 0));
  SAME(isfinite(v), (int4)(0, 0, -1, -1));
  SAME(isnormal(v), (int4)(0, 0, 0, -1));
  SAME(signbit(v).yzw, (int3)(-1, 0, 0));
  SAME(isequal(v, w).xyw, (int3)(0, 0, -1));
  SAME(isnotequal(v, w).xyw, (int3)(-1, -1, 0));
  SAME(islessgreater(v, w).xyw, (int3)(0, -1, 0));
  SAME(isless(v, w).xyw, (int3)(0, -1, 0));
  SAME(islessequal(v, w).xyw, (int3)(0, -1, -1));
  SAME(isgreater(w, v).xyw, (int3)(0, -1, 0));
  SAME(isgreaterequal(w, v).xyw, (int3)(0, -1, -1));
  SAME(isordered(v, w), ~isunordered(v, w));
  CHECK(isnan(v.x) == 1 && isunordered(v.x, w.x) == 1 && isless(v.y, w.y) == 1);
  SAME(isnan(convert_double2(v.xy)), (long2)(-1, 0));
  CHECK(any(HIDE(char2, (char2)(1, -1))) == 1 && all(HIDE(char2, (char2)(1, -1))) == 0);
  CHECK(any(HIDE(long, -1)) == 1 && any(HIDE(long, 1)) == 0);

  const int4 i = HIDE(int4, (int4)(-7, 0, 3, 9));
  SAME(max(i, 2), (int4)(2, 2, 3, 9));
  SAME(min(as_uint4(i), 4u), (uint4)(4, 0, 3, 4));
  SAME(clamp(i, -1, 4), (int4)(-1, 0, 3, 4));
  SAME(clamp(w, 0.5f, 1.5f), (float4)(1, 1, 0.5f, 1.5f));
  SAME(max(w, 1.5f) + min(w, 0.5f), (float4)(2, 2, 1.5f, 2.5f));
  SAME(mix(w, w * 3, 0.5f) + step(1.5f, w) + ldexp(w, 2), (float4)(6, 6, 0, 13));
  CHECK(dot(w, w) == 6 && dot(w.w, w.w) == 4);
  DONE;
}
