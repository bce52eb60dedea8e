// C++ on the device: bit fields, inheritance, enums, unions, packs, lambdas, pointer casts and optimizer hints.
// PRINTS: -824633720862 188 452985947 20 9 29 2823 21 40 2652
#include <sycl/sycl.hpp>
#include <cstdio>
#include <optional>
#include <utility>

enum class Mode : unsigned char { add = 1, scale = 200 };
enum Wide : long { far = -(1L << 40) };

struct Flags {
  unsigned low : 3;
  int middle : 7;
  unsigned long high : 40;
  Mode mode : 8;
};

struct Empty {};
struct Counted {
  static constexpr int start = 4;
  int count = start;
};
template <class Derived> struct Shape {
  int twice() const { return 2 * static_cast<const Derived *>(this)->area(); }
};
struct Box : Empty, Counted, Shape<Box> {
  short width, height;
  Box(short width, short height) : width(width), height(height) {}
  int area() const { return width * height + count; }
};

union Word {
  float real;
  unsigned bits;
  unsigned char bytes[4];
};

struct Guard {
  long &target;
  ~Guard() { target += 1000; }
};

template <class... Terms> auto sum(Terms... terms) { return (terms + ...); }
template <int... I> int weigh(int x, std::integer_sequence<int, I...>) { return sum((x >> I & 1) * (I + 1)...); }

[[gnu::noinline]] static Box grow(Box box, short Box::*side) { return box.*side += 2, box; }
[[gnu::noinline]] static std::optional<int> halve(int x) { return x % 2 ? std::nullopt : std::optional(x / 2); }
[[gnu::noinline]] static void accumulate(long *__restrict to, const int *__restrict from, int n) {
  __builtin_assume(n > 0);
#pragma unroll 2
  for (int i = 0; i < n; ++i) *to += from[i];
#pragma nounroll
  for (int i = 1; i < n; ++i) *to ^= from[i] << i;
}

int main() {
  sycl::queue q;
  int *in = sycl::malloc_shared<int>(8, q);
  long *out = sycl::malloc_shared<long>(10, q);
  for (int i = 0; i < 8; ++i) in[i] = 6 + 7 * i;
  const Flags captured{5, -20, 1UL << 38, Mode::scale};

  q.single_task([=]() [[intel::kernel_args_restrict]] {
    using namespace sycl::access;
    Flags flags = captured;
    flags.low += in[0], flags.middle -= in[1];
    out[0] = flags.low + flags.middle + flags.high + (flags.mode == Mode::scale ? far : 0);
    out[1] = grow(Box(in[0], in[1]), in[2] > 0 ? &Box::height : &Box::width).twice();
    Word word{float(in[2])};
    out[2] = word.bytes[3] + (word.bits >> 20) + __builtin_bswap32(in[3]);
    out[3] = weigh(in[5], std::make_integer_sequence<int, 6>{}) + sum(1, 2L, char(in[0]));
    auto next = [state = in[0]](auto step) mutable { return state += step; };
    next(1), out[4] = next(2.5);
    const auto [even, odd] = std::pair(halve(in[0]), halve(in[1]));
    out[5] = even.value_or(-1) * 10 + odd.value_or(-1);
    out[6] = 0;
    {
      Guard guard{out[6]};
      if (__builtin_expect(in[0] > 0, 1)) accumulate(out + 6, in, in[0]);
    }
    auto global = sycl::address_space_cast<address_space::global_space, decorated::yes>(in);
    sycl::multi_ptr<void, address_space::global_space, decorated::yes> erased = global + 2;
    out[7] = *static_cast<decltype(global)>(erased) + (erased != nullptr);
    int table[4];
#pragma unroll
    for (int i = 0; i < 4; ++i) table[i] = in[i] * i;
    const int *either = in[0] > 5 ? table : in;
    out[8] = either[in[0] % 4];
    out[9] = __builtin_clz(in[7]) + __builtin_popcount(in[6]) + __builtin_rotateleft32(in[5], in[0]);
  }).wait();
  for (int i = 0; i < 10; ++i) std::printf(i < 9 ? "%ld " : "%ld\n", out[i]);
}
