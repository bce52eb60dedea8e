// SYCL locals that the optimizer folds away, and types that a debugger must take apart.
#include <sycl/sycl.hpp>

struct Base { int id; };
struct Flags : Base { unsigned low : 3; int high : 5; };
enum class Step { Back = -3, Forward = 2 };

int main() {
  sycl::queue queue;
  long *data = sycl::malloc_shared<long>(8, queue);
  data[0] = -13;
  data[1] = 0x100000005;
  queue.parallel_for(sycl::range<1>(1), [=](sycl::id<1> at) {
    volatile long *o = data;
    const long a = o[0], b = o[1];
    const int row = at[0], low = b;
    const long product = a * b, wide = a + 0x123456789;
    const int quotient = low / 2, shifted = low << 4;
    o[2] = 1; // row ~ 0; low = 5; product = -55834574913; wide = 4886718332; quotient = 2; shifted = 80
    volatile Flags *flags = reinterpret_cast<Flags *>(data + 4);
    flags->id = 7, flags->low = 5, flags->high = -2;
    volatile Step step = Step::Back;
    o[3] = 2; // flags->id = 7; flags->low ~ 5; flags->high ~ -2; (int)step = -3
  }).wait();
}
