// Buffers and accessors: three dimensions, ranged access, sub-buffers, reinterpretation, iterators and placeholders.
// PRINTS: 1008 10688 38476
#include <sycl/sycl.hpp>
#include <cstdio>

struct Particle {
  float mass;
  short charge;
  char tag;
};

int main() {
  sycl::queue q;
  sycl::buffer<int, 3> cube({3, 4, 5});
  sycl::buffer<unsigned> line(256), totals(3);
  sycl::buffer<Particle, 2> particles({2, 3});

  q.submit([&](sycl::handler &h) {
    sycl::accessor cells(cube, h, sycl::write_only, sycl::no_init);
    h.parallel_for(cube.get_range(), [=](sycl::item<3> at) { cells[at] = at.get_linear_id() * 3 - at[1]; });
  });
  q.submit([&](sycl::handler &h) {
    sycl::accessor core(cube, h, sycl::range<3>(2, 2, 3), sycl::id<3>(1, 1, 1));
    h.parallel_for(core.get_range(), [=](sycl::id<3> at) { core[at[0]][at[1]][at[2]] *= -2; });
  });
  q.submit([&](sycl::handler &h) { h.fill(sycl::accessor(line, h, sycl::write_only), 0x01020304u); });
  sycl::buffer<unsigned> upper(line, sycl::id<1>(128), sycl::range<1>(128));
  sycl::accessor placeholder(upper);
  q.submit([&](sycl::handler &h) {
    h.require(placeholder);
    h.parallel_for(sycl::range<1>(128), [=](sycl::id<1> i) { placeholder[i] += i[0]; });
  });
  q.submit([&](sycl::handler &h) {
    sycl::accessor out(particles, h, sycl::write_only);
    h.parallel_for(particles.get_range(), [=](sycl::id<2> at) {
      out[at] = Particle{1.5f * at[1], short(at[0] - at[1]), char('a' + at[0] * 3 + at[1])};
    });
  });
  auto bytes = line.reinterpret<unsigned char>(sycl::range<1>(1024));
  q.submit([&](sycl::handler &h) {
    sycl::accessor cells(cube, h, sycl::read_only);
    sycl::accessor raw(bytes, h, sycl::read_only);
    sycl::accessor in(particles, h, sycl::read_only);
    sycl::accessor out(totals, h, sycl::write_only);
    h.single_task([=] {
      out[0] = out[1] = out[2] = 0;
      for (int cell : cells) out[0] += cell;
      for (size_t i = 0; i < raw.size(); ++i) out[1] += raw[i];
      for (auto at = in.crbegin(); at != in.crend(); ++at) {
        const Particle p = *at;
        out[2] = out[2] * 3 + int(p.mass * 2) + p.charge + p.tag;
      }
    });
  });
  sycl::host_accessor result(totals);
  std::printf("%u %u %u\n", result[0], result[1], result[2]);
}
