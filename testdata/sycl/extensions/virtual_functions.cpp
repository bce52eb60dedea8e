// One kernel makes an object, and another calls it through its table.
// PRINTS: 4
#include <sycl/sycl.hpp>
namespace oneapi = sycl::ext::oneapi::experimental;
struct Shape {
  SYCL_EXT_ONEAPI_FUNCTION_PROPERTY(oneapi::indirectly_callable) virtual int corners() { return 0; }
};
struct Square : Shape {
  SYCL_EXT_ONEAPI_FUNCTION_PROPERTY(oneapi::indirectly_callable) int corners() override { return 4; }
};
struct Count {
  Shape *shape;
  int *out;
  void operator()() const { *out = shape->corners(); }
  auto get(oneapi::properties_tag) const { return oneapi::properties{oneapi::assume_indirect_calls}; }
};
int main() {
  sycl::queue queue;
  Square *square = sycl::malloc_device<Square>(1, queue);
  queue.single_task([=] { new (square) Square; }).wait();
  int *out = sycl::malloc_shared<int>(1, queue);
  queue.single_task(Count{square, out}).wait();
  std::printf("%d\n", *out);
}
