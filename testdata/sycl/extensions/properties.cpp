// Hints that a kernel, a pointer or a loop carries.
#include <sycl/sycl.hpp>
#include <sycl/ext/intel/experimental/grf_size_properties.hpp>
#include <sycl/ext/intel/experimental/fp_control_kernel_properties.hpp>
namespace ex = sycl::ext::oneapi::experimental;
namespace ix = sycl::ext::intel::experimental;
struct Grf { float *p; void operator()() const { p[0] = 1; } auto get(ex::properties_tag) const { return ex::properties{ix::grf_size<256>}; } };
struct MaxWg { float *p; void operator()(sycl::nd_item<1>) const { p[0] = 2; } auto get(ex::properties_tag) const { return ex::properties{ex::max_work_group_size<8>}; } };
using Cached = ex::annotated_ptr<float, decltype(ex::properties(
  ix::read_hint<ix::cache_control<ix::cache_mode::uncached, ex::cache_level::L1>>,
  ix::write_hint<ix::cache_control<ix::cache_mode::write_through, ex::cache_level::L1>>))>;
using Aligned = ex::annotated_ptr<float, decltype(ex::properties(ex::alignment<64>))>;
void run(sycl::queue &q, float *p, float a, float b) {
  q.single_task(Grf{p});
  q.parallel_for(sycl::nd_range<1>(8, 8), MaxWg{p});
  q.single_task<class Cache>([=] { Cached c{p}; c[1] = c[2] * 2; });
  q.single_task<class Align>([=] { Aligned c{p}; *c = 3; });
  q.single_task<class Prefetch>([=] { ex::prefetch(p, ex::properties{ex::prefetch_hint_L2}); p[1] = 0; });
  q.single_task<class Fence>([=] { p[0] = __arithmetic_fence(a + b) - b; });
  q.single_task<class Div>([=] { p[0] = sycl::sqrt(a) / b + sycl::sin(a); });
  q.single_task<class Ivdep>([=] {
#pragma ivdep
   for (int i = 0; i < (int)a; ++i) p[i] = p[i + (int)b]; });
}
int main() {}
