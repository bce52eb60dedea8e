// Two kernels without SYCL's headers, which take seconds to compile.
struct Pair { int a, b; };
struct Empty {};

template <class Name, class Body> __attribute__((sycl_kernel)) void launch(const Body &body) { body(); }

static int sum(Pair pair, Empty tag) { return pair.a * pair.b; }

void run(int *p) {
  launch<class First>([=] {
    int unused = p[5];
    Pair half{p[3], p[4]};
    p[2] = sum({p[0], p[1]}, {}) + half.a;
  });
  launch<class Second>([=] { p[3] = 1; });
}

int main() {}
