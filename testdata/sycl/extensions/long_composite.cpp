// A table with more elements than one instruction can list.
// PRINTS: 209997
#include <sycl/sycl.hpp>
struct Table {
  int items[70000];
  constexpr Table() : items() {
    for (int i = 0; i < 70000; ++i) items[i] = 3 * i;
  }
};
constexpr Table table;
int main() {
  sycl::queue q;
  int *p = sycl::malloc_shared<int>(1, q);
  *p = 69999;
  q.single_task([=] { *p = table.items[*p]; }).wait();
  std::printf("%d\n", *p);
}
