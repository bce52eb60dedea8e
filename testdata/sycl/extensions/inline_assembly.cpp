// An instruction of Intel's GPUs.
// GPU: tgllp
#include <sycl/sycl.hpp>
int main() {
  sycl::queue queue;
  int *out = sycl::malloc_shared<int>(16, queue);
  queue.parallel_for(sycl::range<1>(16), [=](sycl::id<1> at) {
    int value = 0;
#ifdef __SYCL_DEVICE_ONLY__
    asm("mov (M1, 16) %0(0,0)<1> 0x7:d" : "=rw"(value));
#endif
    out[at] = value;
  }).wait();
}
