// LAUNCH: 1 1 out:2
#include "check.h"

kernel void k(global long *out) {
  const float f = HIDE(float, -2.5f);
  const int big = HIDE(int, 70000), negative = HIDE(int, -5), odd = HIDE(int, 16777217);
  CHECK(convert_int(f) == -2 && convert_int_rtz(f) == -2 && convert_int_rte(f) == -2);
  CHECK(convert_int_rtn(f) == -3 && convert_int_rtp(f) == -2);
  CHECK(convert_uchar_sat(f) == 0 && convert_char_sat_rtn(f * 100) == -128);
  CHECK(convert_short_sat(big) == 32767 && convert_ushort_sat(big) == 65535 && convert_short(big) == 4464);
  CHECK(convert_uint_sat(negative) == 0 && convert_uint(negative) == 0xFFFFFFFBu);
  CHECK(convert_int_sat((uint)negative) == INT_MAX && convert_uchar_sat((uint)big) == 255);
  CHECK(convert_ulong(negative) == -5ul && convert_long((uint)negative) == 0xFFFFFFFBl);
  CHECK(convert_ulong_sat(negative) == 0 && convert_long_sat(negative) == -5 && convert_int_sat_rte(negative) == -5);
  CHECK(convert_float_rtp(odd) == 16777218.0f && convert_float_rtz(odd) == 16777216.0f);
  CHECK(convert_float((uint)negative) == 4294967296.0f && convert_float(negative) == -5.0f);
  CHECK(convert_float_rtn(HIDE(double, 0.1)) < convert_float_rtp(HIDE(double, 0.1)));
  SAME(convert_uchar4_sat_rte(HIDE(float4, (float4)(-1, 0.5f, 1.5f, 300))), (uchar4)(0, 0, 2, 255));
  SAME(convert_long3(HIDE(char3, (char3)(-1, 2, -128))), (long3)(-1, 2, -128));

  ushort halves[8];
  vstore_half_rtp(1.0001f + f + 2.5f, 0, (half *)halves);
  vstore_half3_rtz((float3)(1.0009f, f, 65504), 1, (half *)halves);
  CHECK(halves[0] == 0x3C01 && halves[3] == 0x3C00 && vload_half(4, (half *)halves) == -2.5f);
  DONE;
}
