// Unified shared memory: device, host and shared allocations, pointers stored in memory, copies and a switch.
// PRINTS: 360777253956 8145 39 10
#include <sycl/sycl.hpp>
#include <cstdint>
#include <cstdio>
#include <cstring>

struct Node {
  Node *next;
  long value;
  char name[12];
};

int main() {
  constexpr int n = 40;
  sycl::queue q;
  Node *nodes = sycl::malloc_device<Node>(n, q);
  long *out = sycl::malloc_host<long>(4, q);
  auto *aligned = sycl::aligned_alloc_shared<std::uint16_t>(64, n, q);

  auto cleared = q.memset(nodes, 0, n * sizeof(Node));
  auto filled = q.fill<std::uint16_t>(aligned, 7, n);
  auto linked = q.parallel_for(sycl::range<1>(n), {cleared, filled}, [=](sycl::id<1> at) {
    const int i = at[0];
    Node node{i + 3 < n ? nodes + i + 3 : nullptr, 0, "node"};
    switch (i % 5) {
    case 0: node.value = i * i; break;
    case 1: node.value = -i; [[fallthrough]];
    case 2: node.value += 100 / (i + 1); break;
    default: node.value = long(aligned[i]) << 33;
    }
    std::memset(node.name + 4, '0' + i % 10, i % 7);
    std::memcpy(nodes + i, &node, sizeof node);
  });
  q.single_task(linked, [=] {
    long sum = 0, letters = 0;
    const Node *last = nullptr;
    for (const Node *node = nodes; node; node = node->next) {
      sum += node->value;
      for (const char *c = node->name; *c; ++c) letters += *c;
      last = node;
    }
    out[0] = sum;
    out[1] = letters;
    out[2] = last - nodes;
    out[3] = reinterpret_cast<std::uintptr_t>(aligned + 5) % 64;
  }).wait();
  std::printf("%ld %ld %ld %ld\n", out[0], out[1], out[2], out[3]);
}
