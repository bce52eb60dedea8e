// A matrix that a sub-group holds together.
#include <sycl/sycl.hpp>
namespace matrix = sycl::ext::oneapi::experimental::matrix;
int main() {
  sycl::queue queue;
  float *out = sycl::malloc_shared<float>(8 * 16, queue);
  queue.parallel_for(sycl::nd_range<1>(16, 16), [=](sycl::nd_item<1> item) {
    const auto group = item.get_sub_group();
    matrix::joint_matrix<sycl::sub_group, float, matrix::use::accumulator, 8, 16> sums;
    matrix::joint_matrix_fill(group, sums, 2.0f);
    const auto to = sycl::address_space_cast<sycl::access::address_space::global_space, sycl::access::decorated::no>(out);
    matrix::joint_matrix_store(group, sums, to, 16, matrix::layout::row_major);
  }).wait();
}
