// Each kernel is a module of its own, and each loses the same things.
#include <sycl/sycl.hpp>

typedef unsigned char twelve __attribute__((ext_vector_type(12)));
inline float twice(float x) { return 2 * x; }

template <float (*F)(float)> void step(float *p, int i) {
  twelve lanes = (twelve)(unsigned char)p[0];
  p[i] = F(lanes[i]);
}

int main() {
  sycl::queue queue;
  float *p = sycl::malloc_shared<float>(64, queue);
  queue.single_task([=] { step<twice>(p, 1); });
  queue.single_task([=] { step<twice>(p, 2); });
  queue.single_task([=] { step<twice>(p, 3); }).wait();
}
