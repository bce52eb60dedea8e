// Structs with the same fields, of which only some need an aspect of the device.
#include <sycl/sycl.hpp>
struct Plain { int value; };
struct [[__sycl_detail__::__uses_aspects__(sycl::aspect::gpu)]] Marked { int value; };
struct Holder { Marked inner[2]; };
const Holder table{{{1}, {2}}};
[[__sycl_detail__::__uses_aspects__(sycl::aspect::cpu)]] int both(int value) { return Marked{value}.value; }

template <class Number> void add(sycl::queue &queue) {
  Number *sum = sycl::malloc_shared<Number>(1, queue);
  queue.single_task([=] { sycl::atomic_ref<Number, sycl::memory_order::relaxed, sycl::memory_scope::device>(*sum) += 1; });
}

int main() {
  sycl::queue queue;
  int *out = sycl::malloc_shared<int>(4, queue);
  queue.single_task([=] { *out = Plain{out[1]}.value; });
  queue.single_task([=] { *out = Marked{out[1]}.value; });
  queue.single_task([=] { __builtin_memcpy(out, &table, sizeof table); });
  queue.single_task([=] { *out = both(out[1]); });
  add<long>(queue);
  add<int>(queue);
}
