// Instructions that libraries for Intel's GPUs declare themselves: split barriers, dot products, blocks and products.
// FLAGS: -Xspirv-translator --spirv-ext=+SPV_INTEL_split_barrier,+SPV_KHR_integer_dot_product,+SPV_INTEL_2d_block_io,+SPV_INTEL_subgroup_matrix_multiply_accumulate
#include <sycl/sycl.hpp>
using Pair = int __attribute__((ext_vector_type(2)));
using Shorts = short __attribute__((ext_vector_type(8)));
using Words = int __attribute__((ext_vector_type(8)));
using Floats = float __attribute__((ext_vector_type(8)));
SYCL_EXTERNAL void __spirv_ControlBarrierArriveINTEL(int, int, int);
SYCL_EXTERNAL void __spirv_ControlBarrierWaitINTEL(int, int, int);
SYCL_EXTERNAL int __spirv_SDotKHR(int, int, int);
SYCL_EXTERNAL void __spirv_Subgroup2DBlockLoadINTEL(int, int, int, int, const void *, int, int, int, Pair, void *);
SYCL_EXTERNAL Floats __spirv_SubgroupMatrixMultiplyAccumulateINTEL(int, Shorts, Words, Floats, int);
int main() {
  sycl::queue queue;
  int *data = sycl::malloc_shared<int>(1024, queue);
  queue.parallel_for(sycl::nd_range<1>(16, 16), [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(16)]] {
#ifdef __SYCL_DEVICE_ONLY__
    Shorts block;
    __spirv_ControlBarrierArriveINTEL(2, 2, 0x104);
    __spirv_Subgroup2DBlockLoadINTEL(2, 16, 8, 1, data, 64, 8, 64, Pair{0, 0}, &block);
    __spirv_ControlBarrierWaitINTEL(2, 2, 0x102);
    const Floats product = __spirv_SubgroupMatrixMultiplyAccumulateINTEL(16, block, Words(data[0]), Floats(0), 0x3000);
    const sycl::ext::oneapi::bfloat16 rounded = product[0];
    data[item.get_local_id(0)] = __spirv_SDotKHR(data[1], data[2], 0) + int(rounded * rounded);
#else
    (void)data;
#endif
  }).wait();
}
