// Transposes a small matrix between two buffers. The manual shows SYCL's gdb printers on this kernel.
#include <sycl/sycl.hpp>

int main() {
  int matrix[2][3] = {{1, 2, 3}, {4, 5, 6}}, result[3][2];
  {
    sycl::queue queue;
    sycl::buffer<int, 2> source(&matrix[0][0], {2, 3}), target(&result[0][0], {3, 2});
    queue.submit([&](sycl::handler &handler) {
      sycl::accessor in(source, handler, sycl::read_only);
      sycl::accessor out(target, handler, sycl::write_only);
      handler.parallel_for(sycl::range<2>(2, 3), [=](sycl::item<2> item) {
        const sycl::id<2> from = item.get_id();
        const sycl::id<2> to(from[1], from[0]);
        out[to] = in[from];
      });
    });
  }
  for (const auto &row : result) std::printf("%d %d\n", row[0], row[1]);
}
