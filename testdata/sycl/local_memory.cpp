// Local memory in three forms, barriers in loops, asynchronous copies and private memory in a hierarchical kernel.
// PRINTS: 157 1247068418
#include <sycl/sycl.hpp>
#include <cstdio>

int main() {
  constexpr int side = 8, n = side * side;
  sycl::queue q{sycl::property::queue::in_order{}};
  int *data = sycl::malloc_shared<int>(2 * n, q);
  for (int i = 0; i < 2 * n; ++i) data[i] = i * i % 31;

  q.submit([&](sycl::handler &h) {
    sycl::local_accessor<int, 2> tile({4, 5}, h);
    h.parallel_for(sycl::nd_range<2>({side, side}, {4, 4}), [=](sycl::nd_item<2> item) {
      const int y = item.get_local_id(0), x = item.get_local_id(1);
      tile[y][x] = data[item.get_global_linear_id()];
      item.barrier(sycl::access::fence_space::local_space);
      data[item.get_global_linear_id()] = tile[x][y];
    });
  });
  q.submit([&](sycl::handler &h) {
    sycl::local_accessor<int> stage(16, h);
    h.parallel_for(sycl::nd_range<1>(n, 16), [=](sycl::nd_item<1> item) {
      using namespace sycl::access;
      const auto group = item.get_group();
      const int lane = item.get_local_id(0);
      auto global = sycl::address_space_cast<address_space::global_space, decorated::yes>(data + 32 * group[0]);
      auto local = stage.get_multi_ptr<decorated::yes>();
      group.async_work_group_copy(local, global, 16, 2).wait();
      for (int step = 1; step < 16; step *= 2) {
        const int left = lane >= step ? stage[lane - step] : 0;
        sycl::group_barrier(group);
        stage[lane] += left;
        sycl::group_barrier(group);
      }
      group.wait_for(group.async_work_group_copy(global, local, 16));
    });
  });
  q.parallel_for(sycl::nd_range<1>(n, 8), [=](sycl::nd_item<1> item) {
    auto &ring = *sycl::ext::oneapi::group_local_memory_for_overwrite<int[8]>(item.get_group());
    const int lane = item.get_local_id(0);
    ring[lane] = data[item.get_global_id(0)];
    sycl::group_barrier(item.get_group());
    data[item.get_global_id(0)] = ring[(lane + 3) % 8];
  });
  q.submit([&](sycl::handler &h) {
    h.parallel_for_work_group(sycl::range<1>(4), sycl::range<1>(4), [=](sycl::group<1> group) {
      sycl::private_memory<int> mine(group);
      const int bias = 10 * group.get_group_id(0);
      group.parallel_for_work_item([&](sycl::h_item<1> item) { mine(item) = data[item.get_global_id(0)] + bias; });
      group.parallel_for_work_item([&](sycl::h_item<1> item) { data[item.get_global_id(0) ^ 1] = mine(item); });
    });
  });
  q.wait();
  unsigned hash = 0;
  for (int i = 0; i < 2 * n; ++i) hash = hash * 31 + data[i];
  std::printf("%d %u\n", data[9], hash);
}
