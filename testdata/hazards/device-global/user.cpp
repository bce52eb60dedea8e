// Reaches the device global of owner.cpp through a function.
#include <cstdio>
#include <sycl/sycl.hpp>

SYCL_EXTERNAL int count_call();
void run_owner(sycl::queue &queue, int *out);

int main() {
  sycl::queue queue;
  int *out = sycl::malloc_shared<int>(1, queue);
  run_owner(queue, out);
  queue.single_task<class User>([=] { *out = count_call(); }).wait();
  std::printf("counter = %d, expected 2\n", *out);
  return *out != 2;
}
