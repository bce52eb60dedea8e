// Matrices that a sub-group holds together: a product, access to elements, and Intel's checked load.
#include <sycl/sycl.hpp>
using namespace sycl::ext::oneapi::experimental::matrix;
namespace intel = sycl::ext::intel::experimental::matrix;
using sycl::ext::oneapi::bfloat16;
template <class T> auto global(T *pointer) {
  return sycl::address_space_cast<sycl::access::address_space::global_space, sycl::access::decorated::no>(pointer);
}
int main() {
  sycl::queue queue;
  float *out = sycl::malloc_shared<float>(8 * 16, queue);
  bfloat16 *in = sycl::malloc_shared<bfloat16>(16 * 16, queue);
  queue.parallel_for(sycl::nd_range<1>(16, 16), [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(16)]] {
    const auto group = item.get_sub_group();
    joint_matrix<sycl::sub_group, bfloat16, use::a, 8, 16, layout::row_major> left;
    joint_matrix<sycl::sub_group, bfloat16, use::b, 16, 16, layout::ext_intel_packed> right;
    joint_matrix<sycl::sub_group, float, use::accumulator, 8, 16> sums;
    joint_matrix_fill(group, sums, 2.0f);
    intel::joint_matrix_load_checked(group, left, global(in), 16, 8, 16, 0, 0);
    joint_matrix_load(group, right, global(in), 32);
    joint_matrix_mad(group, sums, left, right, sums);
    joint_matrix_apply(group, sums, [](float &sum) { sum *= 3; });
    joint_matrix_store(group, sums, global(out), 16, layout::row_major);
  }).wait();
}
