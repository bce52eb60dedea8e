// Output from the device: a stream, printf, and an assertion that holds.
// PRINTS: stream 42 -294 5.25 true
// PRINTS: {1, 2} 42, 1 0x2a
// PRINTS: printf 42 0002a 180388626432 2.625 q text
#include <sycl/sycl.hpp>
#include <cassert>
#include <cstdio>

int main() {
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  sycl::queue q;
  int *in = sycl::malloc_shared<int>(1, q);
  *in = 42;

  q.submit([&](sycl::handler &h) {
    sycl::stream out(1024, 256, h);
    h.parallel_for(sycl::range<2>(2, 3), [=](sycl::item<2> item) {
      if (item.get_linear_id() != 5) return;
      out << "stream " << *in << ' ' << -7L * *in << ' ' << *in / 8.0f << ' ' << (*in > 0) << sycl::endl;
      out << item.get_id() << ' ' << sycl::int2(*in, 1) << ' ' << sycl::hex << sycl::showbase << *in << sycl::endl;
    });
  }).wait();
  q.single_task([=] {
    const int value = *in;
    assert(value == 42 && "the host wrote it");
    sycl::ext::oneapi::experimental::printf("printf %d %05x %ld %.3f %c %s\n", value, value, long(value) << 32,
                                            value / 16.0, 'a' + value % 26, "text");
  }).wait();
}
