// Reductions: built-in operators, several at once, a type of our own, and a span.
// PRINTS: 999 519 65408.0 999@27
// PRINTS: 147 146 146 73
#include <sycl/sycl.hpp>
#include <cstdio>

struct Peak {
  float height;
  int place;
};

int main() {
  constexpr int n = 512;
  sycl::queue q{sycl::property::queue::in_order{}};
  int *ints = sycl::malloc_shared<int>(7, q);
  auto *halves = sycl::malloc_shared<double>(1, q);
  auto *peak = sycl::malloc_shared<Peak>(1, q);
  q.memset(ints, 0, 7 * sizeof(int)).wait();
  *halves = 0;
  *peak = {-1, 0};

  q.parallel_for(sycl::nd_range<1>(n, 32), sycl::reduction(ints, sycl::maximum<>()),
                 sycl::reduction(ints + 1, sycl::bit_xor<>()), [=](sycl::nd_item<1> item, auto &most, auto &bits) {
                   const int value = item.get_global_id(0) * 37 % 1001;
                   most.combine(value);
                   bits ^= value;
                 });
  q.parallel_for(sycl::range<2>(16, 32), sycl::reduction(halves, sycl::plus<>()),
                 [=](sycl::item<2> at, auto &sum) { sum += 0.5 * at.get_linear_id(); });
  const auto higher = [](Peak a, Peak b) { return a.height > b.height ? a : b; };
  q.parallel_for(sycl::range<1>(n), sycl::reduction(peak, Peak{-1, 0}, higher),
                 [=](sycl::id<1> i, auto &best) { best.combine({float(i[0] * 37 % 1001), int(i[0])}); });
  q.parallel_for(sycl::nd_range<1>(n, 32), sycl::reduction(sycl::span<int, 4>(ints + 3, 4), 0, sycl::plus<>()),
                 [=](sycl::nd_item<1> item, auto &bins) { ++bins[item.get_global_id(0) % 7 % 4]; });
  q.wait();
  std::printf("%d %d %.1f %.0f@%d\n", ints[0], ints[1], *halves, peak->height, peak->place);
  std::printf("%d %d %d %d\n", ints[3], ints[4], ints[5], ints[6]);
}
