// Structs that the optimizer splits: a local, one passed by value, one returned, and SYCL's own.
// PRINTS: 47
#include <sycl/sycl.hpp>
struct Span { int first, last; };

static int length(volatile int *out, Span span) {
  out[2] = 1; // span.first = 3; span.last = 10
  return span.last - span.first;
}

static Span widened(Span span) { return {span.first - 1, span.last * 4}; }

int main() {
  sycl::queue queue;
  int *data = sycl::malloc_shared<int>(4, queue);
  data[0] = 3, data[1] = 10;
  queue.parallel_for(sycl::range<1>(1), [=](sycl::id<1> at) {
    volatile int *out = data;
    const Span span{out[0], out[1]};
    const Span wide = widened(span);
    const sycl::id<2> next(at[0] + 1, span.last);
    out[2] = 0; // span.first = 3; wide.first = 2; wide.last = 40; next.common_array[0] = 1; next.common_array[1] = 10
    out[3] = length(out, span) + wide.last + wide.first * next[0] + next[1] - 12;
  }).wait();
  std::printf("%d\n", data[3]);
}
