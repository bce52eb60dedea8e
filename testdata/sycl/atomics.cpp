// atomic_ref on integers, floats and pointers, in several orders, scopes and address spaces, and fences.
// PRINTS: 2016 -43 5 64 8000003f fff00000 1ff 100
// PRINTS: -1099511627776 12810010539815070849 16 -31.5 -252 94.5 64 2016
#include <sycl/sycl.hpp>
#include <cstdio>

using order = sycl::memory_order;
using scope = sycl::memory_scope;
using space = sycl::access::address_space;
template <class T, order Order = order::relaxed, scope Scope = scope::device, space Space = space::global_space>
using Atomic = sycl::atomic_ref<T, Order, Scope, Space>;

struct Cells {
  int sum = 0, least = 99, swapped = 0, groups = 0;
  unsigned most = 0, all = ~0u, any = 0, odd = 0;
  long long wide = 0;
  unsigned long product = 1;
  float single = 0, lowest = 0;
  double twice = 0, highest = 0;
  short *cursor = slots;
  short slots[64] = {};
};

int main() {
  sycl::queue q;
  Cells *c = new (sycl::malloc_shared<Cells>(1, q)) Cells;
  q.submit([&](sycl::handler &h) {
    sycl::local_accessor<int> count(1, h);
    h.parallel_for(sycl::nd_range<1>(64, 16), [=](sycl::nd_item<1> item) {
      const int i = item.get_global_id(0);
      Atomic<int, order::acq_rel, scope::work_group, space::local_space> local(count[0]);
      if (item.get_group().leader()) local.store(0);
      sycl::group_barrier(item.get_group());
      ++local;
      Atomic<int>(c->sum) += i;
      Atomic<int, order::seq_cst, scope::system>(c->least).fetch_min(20 - i);
      Atomic<int, order::relaxed, scope::device, space::generic_space>(c->swapped).exchange(5, order::release);
      Atomic<unsigned>(c->most).fetch_max(0x80000000u + i);
      Atomic<unsigned>(c->all) &= ~(1u << i % 20);
      Atomic<unsigned>(c->any) |= 1u << i % 9;
      Atomic<unsigned>(c->odd) ^= i * i;
      Atomic<long long, order::acq_rel>(c->wide).fetch_sub(1LL << 34);
      sycl::atomic_fence(order::acq_rel, scope::device);
      Atomic<unsigned long> product(c->product);
      unsigned long seen = product.load();
      while (!product.compare_exchange_weak(seen, seen * (2 * i + 1), order::acq_rel, order::acquire)) {}
      Atomic<float>(c->single) += 0.25f;
      Atomic<float>(c->lowest).fetch_min(-0.5f * i);
      Atomic<double>(c->twice) -= 0.125 * i;
      Atomic<double>(c->highest).fetch_max(1.5 * i);
      *Atomic<short *>(c->cursor).fetch_add(1) = i;
      sycl::atomic_fence(order::release, scope::work_group);
      sycl::group_barrier(item.get_group());
      if (item.get_group().leader()) Atomic<int>(c->groups).fetch_add(local.load());
    });
  }).wait();
  int slots = 0;
  for (short slot : c->slots) slots += slot;
  std::printf("%d %d %d %d %x %x %x %x\n", c->sum, c->least, c->swapped, c->groups, c->most, c->all, c->any, c->odd);
  std::printf("%lld %lu %g %g %g %g %td %d\n", c->wide, c->product, c->single, c->lowest, c->twice, c->highest,
              c->cursor - c->slots, slots);
}
