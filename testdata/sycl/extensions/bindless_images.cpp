// Images that a kernel reaches through handles.
#include <sycl/sycl.hpp>
#include <sycl/ext/oneapi/bindless_images.hpp>
namespace ex = sycl::ext::oneapi::experimental;

int main() {
  sycl::queue q;
  ex::unsampled_image_handle plain{};
  ex::sampled_image_handle sampled{};
  q.parallel_for(sycl::range<1>{4}, [=](sycl::id<1> id) {
    sycl::int2 place{int(id), 0};
    auto texel = ex::fetch_image<sycl::float4>(plain, place) + ex::sample_image<sycl::float4>(sampled, sycl::float2{0.5f, 0.5f});
    ex::write_image(plain, place, texel);
  }).wait();
}
