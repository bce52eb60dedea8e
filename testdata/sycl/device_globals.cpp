// Device globals with and without device_image_scope, copied to and from the host, and a constant table.
// PRINTS: 1490 3 57.50 1060 1210 1490
#include <sycl/sycl.hpp>
#include <cstdio>
namespace ext = sycl::ext::oneapi::experimental;

struct Tally {
  int calls;
  double weight;
  void add(double more) { ++calls, weight += more; }
};

ext::device_global<int[4]> weights;
ext::device_global<Tally> tally;
namespace state {
ext::device_global<long, decltype(ext::properties(ext::device_image_scope))> total;
static ext::device_global<short[3], decltype(ext::properties(ext::device_image_scope))> history;
} // namespace state
constexpr int primes[] = {2, 3, 5, 7};

int main() {
  sycl::queue q{sycl::property::queue::in_order{}};
  const int initial[4] = {10, 20, 30, 40};
  long total = 1000;
  q.copy(initial, weights, 4);
  q.memcpy(state::total, &total).wait();

  q.parallel_for(sycl::range<1>(4), [=](sycl::id<1> i) { weights[i[0]] *= primes[i[0]]; });
  for (int round = 0; round < 3; ++round)
    q.single_task([=] {
      state::total.get() += weights[round + 1];
      state::history[round] = state::total.get();
      tally.get().add(weights[round] * 0.25);
    });

  Tally counted;
  short history[3];
  q.memcpy(&total, state::total);
  q.memcpy(&counted, tally);
  q.copy(state::history, history, 3).wait();
  std::printf("%ld %d %.2f %d %d %d\n", total, counted.calls, counted.weight, history[0], history[1], history[2]);
}
