// Sub-groups of a required size: shuffles of scalars, vectors and structs, scans, votes, ballots and masks.
// PRINTS: 2408 9 11 16 -11 909 16 53 20 0 18 1 2 36 221
// PRINTS: 1216 9 11 16 -11 909 16 53 20 0 29 1 2 27940 721
#include <sycl/sycl.hpp>
#include <cstdio>

struct Pair {
  short key;
  double value;
};

template <int Size> void run(sycl::queue &q, long *out) {
  q.parallel_for(sycl::nd_range<1>(32, 32), [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(Size)]] {
    const auto g = item.get_sub_group();
    const int lane = g.get_local_linear_id(), x = item.get_global_id(0) * 7 % 23;
    const Pair pair = sycl::select_from_group(g, Pair{short(x), x * 0.5}, (lane + 2) % Size);
    auto mask = sycl::ext::oneapi::group_ballot(g, x % 2 == 1);
    unsigned bits = 0;
    mask.extract_bits(bits);
    sycl::group_barrier(g);
    const long results[] = {
        long(g.get_group_id()[0] * 1000 + g.get_group_range()[0] * 100 + g.get_max_local_range()[0]),
        sycl::shift_group_left(g, x, 2),
        long(sycl::shift_group_right(g, float(x), 1)),
        sycl::permute_group_by_xor(g, long(x) << 32, 5) >> 32,
        sycl::permute_group_by_xor(g, sycl::int2(x, -x), 1).y(),
        pair.key + long(pair.value * 200),
        sycl::group_broadcast(g, char(x), 6),
        sycl::inclusive_scan_over_group(g, x, sycl::plus<>()),
        sycl::exclusive_scan_over_group(g, unsigned(x), sycl::maximum<>()),
        long(sycl::reduce_over_group(g, double(x), sycl::minimum<>())),
        sycl::reduce_over_group(g, x, sycl::bit_xor<>()),
        sycl::reduce_over_group(g, x < 22, sycl::logical_and<bool>()),
        sycl::any_of_group(g, x == 1) + 2 * sycl::all_of_group(g, x < 23) + 4 * sycl::none_of_group(g, x == 0),
        bits,
        long(mask.count() * 100 + mask.find_low()[0] * 10 + (~mask).test(lane)),
    };
    if (item.get_global_id(0) == 19)
      for (int i = 0; i < 15; ++i) out[i] = results[i];
  }).wait();
  for (int i = 0; i < 15; ++i) std::printf(i < 14 ? "%ld " : "%ld\n", out[i]);
}

int main() {
  sycl::queue q;
  long *out = sycl::malloc_shared<long>(15, q);
  run<8>(q, out);
  run<16>(q, out);
}
