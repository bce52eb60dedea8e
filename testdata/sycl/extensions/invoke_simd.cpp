// A sub-group hands its values to one function of explicit SIMD.
// FLAGS: -fno-sycl-device-code-split-esimd -Xclang -fsycl-allow-func-ptr
#include <sycl/sycl.hpp>
#include <sycl/ext/intel/esimd.hpp>
#include <sycl/ext/oneapi/experimental/invoke_simd.hpp>
namespace ex = sycl::ext::oneapi::experimental;
namespace es = sycl::ext::intel::esimd;

[[intel::device_indirectly_callable]] SYCL_EXTERNAL ex::simd<float, 16> __regcall scaled(ex::simd<float, 16> lanes, float factor) SYCL_ESIMD_FUNCTION {
  es::simd<float, 16> all = lanes;
  es::simd<float, 1> first = all.select<1, 1>(0);
  return all * factor + float(first[0]);
}

int main() {
  sycl::queue q;
  float *p = sycl::malloc_shared<float>(16, q);
  q.parallel_for(sycl::nd_range<1>{16, 16}, [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(16)]] {
    float &own = p[item.get_global_id(0)];
    own = ex::invoke_simd(item.get_sub_group(), scaled, own, ex::uniform{2.0f});
  }).wait();
}
