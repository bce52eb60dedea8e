// A kernel in a shared library. main.cpp calls it.
#include <sycl/sycl.hpp>

long sum_of_squares(int count) {
  sycl::queue q;
  long *squares = sycl::malloc_shared<long>(count, q);
  q.parallel_for(sycl::range<1>(count), [=](sycl::id<1> at) {
    const int i = at[0];
    squares[i] = long(i) * i;
  }).wait();
  long sum = 0;
  for (int i = 0; i < count; ++i) sum += squares[i];
  sycl::free(squares, q);
  return sum;
}
