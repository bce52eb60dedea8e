// Prints the least CPU time, in milliseconds, of three kinds of kernel. `scripts/recipes` compares builds of it.
#include <sycl/sycl.hpp>
#include <cfloat>
#include <cstdio>
#include <ctime>

constexpr int SIDE = 512, TILE = 16, COUNT = SIDE * SIDE;
constexpr int MOST_ROUNDS = 20, ENOUGH_MILLISECONDS = 5000;

template <class Launch> void measure(const char *name, Launch launch) {
  double best = DBL_MAX, total = 0;
  for (int round = 0; round < MOST_ROUNDS && total < ENOUGH_MILLISECONDS; ++round) {
    const std::clock_t start = std::clock();
    launch().wait();
    const double milliseconds = 1000.0 * (std::clock() - start) / CLOCKS_PER_SEC;
    best = std::min(best, milliseconds), total += milliseconds;
  }
  std::printf("%s %.1f\n", name, best);
}

int main() {
  sycl::queue queue;
  float *in = sycl::malloc_shared<float>(COUNT, queue), *out = sycl::malloc_shared<float>(COUNT, queue);
  for (int i = 0; i < COUNT; ++i) in[i] = i % 97 / 97.0f;

  measure("hash", [&] {
    return queue.parallel_for(COUNT, [=](sycl::id<1> at) {
      unsigned state = at[0];
      for (int round = 0; round < 200; ++round) {
        const unsigned mixed = state * 2654435761u, high = mixed >> 15;
        state = (mixed ^ high) + round;
      }
      out[at] = state;
    });
  });
  measure("math", [&] {
    return queue.parallel_for(COUNT, [=](sycl::id<1> at) {
      float x = in[at];
      for (int round = 0; round < 20; ++round) x = sycl::sin(x) + sycl::exp(-x);
      out[at] = x;
    });
  });
  measure("tiles", [&] {
    return queue.submit([&](sycl::handler &handler) {
      sycl::local_accessor<float, 2> left({TILE, TILE}, handler), right({TILE, TILE}, handler);
      handler.parallel_for(sycl::nd_range<2>({SIDE, SIDE}, {TILE, TILE}), [=](sycl::nd_item<2> item) {
        const int row = item.get_global_id(0), column = item.get_global_id(1), y = row % TILE, x = column % TILE;
        float sum = 0;
        for (int start = 0; start < SIDE; start += TILE) {
          left[y][x] = in[row * SIDE + start + x];
          right[y][x] = in[(start + y) * SIDE + column];
          sycl::group_barrier(item.get_group());
          for (int k = 0; k < TILE; ++k) sum += left[y][k] * right[k][x];
          sycl::group_barrier(item.get_group());
        }
        out[row * SIDE + column] = sum;
      });
    });
  });
}
