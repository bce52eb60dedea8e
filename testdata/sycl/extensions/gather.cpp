// Explicit SIMD that gathers and scatters through vectors of pointers.
// FLAGS: -D__ESIMD_GATHER_SCATTER_LLVM_IR
#include <sycl/sycl.hpp>
#include <sycl/ext/intel/esimd.hpp>
namespace es = sycl::ext::intel::esimd;
int main() {
  sycl::queue q;
  float *p = sycl::malloc_shared<float>(64, q);
  q.single_task([=]() SYCL_ESIMD_KERNEL {
    const es::simd<unsigned, 16> offsets(0, 8);
    const es::simd<float, 16> even = es::gather<float, 16>(p, offsets);
    es::scatter<float, 16>(p + 1, offsets, even, even > 0);
  }).wait();
}
