// Specialization constants of every shape, first with their defaults and then with values set by the host.
// PRINTS: 34359738378.50 34359738380.75 34359738381.00
// PRINTS: -16.00 206.25 28.50
#include <sycl/sycl.hpp>
#include <array>
#include <cstdio>

struct Window {
  char step;
  struct {
    int low;
    double gain;
  } range;
  bool mirrored;
};

constexpr sycl::specialization_id<bool> negate{false};
constexpr sycl::specialization_id<signed char> offset{-3};
constexpr sycl::specialization_id<unsigned short> rounds{2};
constexpr sycl::specialization_id<long> base{1L << 35};
constexpr sycl::specialization_id<float> scale{0.5f};
constexpr sycl::specialization_id<Window> window{Window{1, {10, 1.25}, false}};
constexpr sycl::specialization_id<std::array<int, 3>> taps{std::array<int, 3>{1, 2, 1}};

int main() {
  sycl::queue q;
  double *out = sycl::malloc_shared<double>(3, q);
  for (const bool specialize : {false, true}) {
    q.submit([&](sycl::handler &h) {
      if (specialize) {
        h.set_specialization_constant<negate>(true);
        h.set_specialization_constant<offset>(-100);
        h.set_specialization_constant<rounds>(5);
        h.set_specialization_constant<base>(-7);
        h.set_specialization_constant<scale>(4.0f);
        h.set_specialization_constant<window>({3, {-2, 0.75}, true});
        h.set_specialization_constant<taps>({4, -5, 6});
      }
      h.parallel_for(sycl::range<1>(3), [=](sycl::item<1> item, sycl::kernel_handler k) {
        const Window w = k.get_specialization_constant<window>();
        const int i = w.mirrored ? 2 - item[0] : item[0];
        double value = k.get_specialization_constant<base>() + k.get_specialization_constant<offset>();
        for (int round = 0; round < k.get_specialization_constant<rounds>(); ++round)
          value += k.get_specialization_constant<taps>()[i] * k.get_specialization_constant<scale>();
        value += (w.range.low + w.step * i) * w.range.gain;
        out[item] = k.get_specialization_constant<negate>() ? -value : value;
      });
    }).wait();
    std::printf("%.2f %.2f %.2f\n", out[0], out[1], out[2]);
  }
}
