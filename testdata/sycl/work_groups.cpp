// Work-group algorithms: scans, votes, broadcasts, logical and bitwise reductions, and the joint forms.
// PRINTS: 47 -4 6 4294967295 7776 64 65535 14 1 0 5 0 1202 1 0 1 15 2416 202 197
#include <sycl/sycl.hpp>
#include <cstdio>

int main() {
  constexpr int size = 16, n = 50;
  sycl::queue q{sycl::property::queue::in_order{}};
  int *in = sycl::malloc_shared<int>(n, q), *scanned = sycl::malloc_shared<int>(2 * n, q);
  long *out = sycl::malloc_shared<long>(18, q);
  for (int i = 0; i < n; ++i) in[i] = i * 11 % 17 - 4;

  q.parallel_for(sycl::nd_range<1>(size, size), [=](sycl::nd_item<1> item) {
    const auto g = item.get_group();
    const int lane = item.get_local_id(0), x = in[lane];
    const long results[] = {
        sycl::inclusive_scan_over_group(g, x, sycl::plus<>()),
        sycl::exclusive_scan_over_group(g, long(x), 100L, sycl::minimum<>()),
        long(sycl::inclusive_scan_over_group(g, x * 0.5f, sycl::maximum<>())),
        sycl::reduce_over_group(g, unsigned(x), sycl::maximum<>()),
        sycl::reduce_over_group(g, lane % 3 + 1, sycl::multiplies<>()),
        sycl::reduce_over_group(g, x | 64, sycl::bit_and<>()),
        sycl::reduce_over_group(g, 1u << lane, sycl::bit_or<>()),
        sycl::reduce_over_group(g, x, sycl::bit_xor<>()),
        sycl::reduce_over_group(g, x > -5, sycl::logical_and<bool>()),
        sycl::reduce_over_group(g, x > 50, sycl::logical_or<bool>()),
        sycl::any_of_group(g, x == 7) + 2 * sycl::all_of_group(g, x > 0) + 4 * sycl::none_of_group(g, x > 20),
        sycl::group_broadcast(g, x, 5),
        sycl::joint_reduce(g, in, in + n, 1000, sycl::plus<>()),
        sycl::joint_any_of(g, in, in + n, [](int v) { return v == 12; }),
        sycl::joint_all_of(g, in, in + n, [](int v) { return v < 12; }),
        sycl::joint_none_of(g, in, in + n, [](int v) { return v < -4; }),
    };
    sycl::joint_inclusive_scan(g, in, in + n, scanned, sycl::plus<>());
    sycl::joint_exclusive_scan(g, in, in + n, scanned + n, 3, sycl::plus<>());
    if (lane == 9)
      for (int i = 0; i < 16; ++i) out[i] = results[i];
  });
  q.parallel_for(sycl::nd_range<3>({2, 2, 4}, {2, 2, 4}), [=](sycl::nd_item<3> item) {
    const auto g = item.get_group();
    const double picked = sycl::group_broadcast(g, 1.5 * item.get_local_linear_id(), sycl::id<3>(1, 0, 2));
    const auto pair = sycl::reduce_over_group(g, sycl::int2(item.get_local_id(2), 1), sycl::plus<sycl::int2>());
    if (g.leader()) out[16] = picked, out[17] = pair.x() * 100 + pair.y();
  }).wait();
  for (int i = 0; i < 18; ++i) std::printf("%ld ", out[i]);
  std::printf("%d %d\n", scanned[n - 1], scanned[2 * n - 1]);
}
