// vec and marray: swizzles, conversions with rounding modes, relational and geometric functions, loads and stores.
// PRINTS: -4 -2 -1 0 -3 -2 -1 0 -4 -3 -2 0 1 2 4 5 -4 -2 -1 -18 -12 -12 -13 -3
// PRINTS: -3 5 13 17 37 45 53 57 1 92 6 304 13107 13107 13107 3855 -11 5 -25 -45 -60 1 0 8
#include <sycl/sycl.hpp>
#include <cstdio>

int main() {
  sycl::queue q;
  float *in = sycl::malloc_shared<float>(16, q);
  int *out = sycl::malloc_shared<int>(48, q);
  for (int i = 0; i < 16; ++i) in[i] = (i - 3) * 1.25f;

  q.single_task([=] {
    using namespace sycl;
    using rounding = rounding_mode;
    const auto from = address_space_cast<access::address_space::global_space, access::decorated::no>(in);
    const auto to = address_space_cast<access::address_space::global_space, access::decorated::no>(out);
    float4 a, b;
    float16 wide;
    a.load(0, from), b.load(1, from), wide.load(0, from);
    a.convert<int, rounding::rte>().store(0, to);
    a.convert<int, rounding::rtp>().store(1, to);
    a.convert<int, rounding::rtn>().store(2, to);
    b.convert<half, rounding::rtz>().convert<double>().convert<short>().convert<int>().store(3, to);
    float4 mixed = a.swizzle<3, 2, 1, 0>() * b + 1.0f;
    mixed.swizzle<0, 2>() = b.hi();
    const int4 less = mixed < b;
    select(a, mixed, less).convert<int>().store(4, to);
    (isgreater(a, -b) + isnan(a / a) * 2 + signbit(a) * 4 + isfinite(b / a) * 8).store(5, to);
    const float8 odd = wide.odd();
    (odd.convert<int>() << 2 ^ int8(5)).store(3, to);
    const float3 normal = cross(float3(a.x(), a.y(), a.z()), float3(b.w(), b.x(), b.y()));
    const uchar4 bytes = vec<float, 1>(a.x()).as<uchar4>();
    int4(any(less) + 2 * all(less), dot(normal, normal), length(b), bytes.w() + bytes.z()).store(8, to);
    bitselect(int4(0x0f0f), int4(0x3333), a.convert<int>()).store(9, to);

    marray<float, 5> m{in[0], in[4], in[8], in[12], in[15]};
    m = fmax(m * 2.0f, marray<float, 5>(1.0f)) - fabs(m);
    const marray<bool, 5> large = m > 5.0f;
    const auto chosen = select(m, -m, large);
    for (int i = 0; i < 5; ++i) out[40 + i] = chosen[i] * 4;
    out[45] = any(large), out[46] = all(large);
    out[47] = wide[out[45] + 9];
  }).wait();
  for (int i = 0; i < 48; ++i) std::printf(i % 24 < 23 ? "%d " : "%d\n", out[i]);
}
