// Math: results through pointers, native and integer functions, the device library, half and bfloat16.
// PRINTS: 0.75 2.00 0.38 -0.92 0.25 0.69 -0.50 0.00 5.00 8.75 41.18 162.28 5.33 2.10 10.33 -24.68 9.95 9.56 -2.75 10.31
// PRINTS: 11 3 54 1752170797 -355 5017 4294967295 -32768 617279 617285 2469134 5302424890955399 2147483647 567
#include <sycl/sycl.hpp>
#include <sycl/ext/oneapi/bfloat16.hpp>
#include <cmath>
#include <complex>
#include <cstdio>

template <class T> auto here(T &variable) {
  return sycl::address_space_cast<sycl::access::address_space::private_space, sycl::access::decorated::no>(&variable);
}

int main() {
  sycl::queue q;
  double *reals = sycl::malloc_shared<double>(20, q);
  long *ints = sycl::malloc_shared<long>(14, q);
  reals[0] = 2.75, ints[0] = 1234567;

  q.single_task([=] {
    const double d = reals[0];
    const float f = d;
    float whole, cosine;
    double floor;
    int exponent, quotient, sign;
    double *r = reals;
    *r++ = sycl::modf(f, here(whole)), *r++ = whole;
    *r++ = sycl::sincos(f, here(cosine)), *r++ = cosine;
    *r++ = sycl::fract(-d, here(floor));
    *r++ = sycl::frexp(d, here(exponent));
    *r++ = sycl::remquo(10 * f, 4.0f, here(quotient));
    *r++ = sycl::lgamma_r(-f, here(sign));
    *r++ = floor + exponent + (quotient & 7) + sign;
    *r++ = sycl::native::exp2(f) + sycl::native::recip(f) + sycl::half_precision::sqrt(f);
    *r++ = sycl::fma(d, d, sycl::rsqrt(d)) + sycl::pown(d, 3) + sycl::ldexp(d, 2) + sycl::atan2(d, 1.0);
    *r++ = sycl::clamp(f, 0.f, 2.f) + sycl::mix(1.f, f, 0.5f) + sycl::smoothstep(2.f, 3.f, f) + sycl::degrees(f);
    *r++ = std::tgamma(d) + std::erf(f) + std::log1p(d) + std::cbrt(f);
    *r++ = std::fmod(d, 0.5) + std::hypot(d, 4.0) + std::copysign(std::round(f), -1.0f);
    const std::complex<double> z(d, -1.0);
    const auto w = std::exp(z) / std::sqrt(z) * z;
    *r++ = w.real(), *r++ = w.imag();
    *r++ = std::abs(std::complex<float>(f, 2) * std::complex<float>(1, f));
    const sycl::half h = f;
    *r++ = h * h + sycl::floor(h), *r++ = sycl::fmin(-h, sycl::half(1));
    const sycl::ext::oneapi::bfloat16 b = f;
    *r++ = float(b * b + b);
  });
  q.single_task([=] {
    const int x = ints[0];
    const unsigned u = x;
    const long results[] = {sycl::clz(u), sycl::ctz(u + 1), sycl::popcount(long(-x)), sycl::rotate(u, 20u),
                            sycl::mul_hi(x, -x), sycl::mad24(x & 0xfff, 3, 4), sycl::add_sat(u << 11, u << 11),
                            sycl::sub_sat(short(-30000), short(x & 0x3fff)), sycl::hadd(x, -9), sycl::rhadd(u, 2u),
                            sycl::abs_diff(x, -x), sycl::upsample(x, u), sycl::mad_sat(x, x, 1), std::abs(-x) % 1000};
    for (int i = 0; i < 14; ++i) ints[i] = results[i];
  });
  q.wait();
  for (int i = 0; i < 20; ++i) std::printf(i < 19 ? "%.2f " : "%.2f\n", reals[i]);
  for (int i = 0; i < 14; ++i) std::printf(i < 13 ? "%ld " : "%ld\n", ints[i]);
}
