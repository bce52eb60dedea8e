// Defines a scoped device global, a function that uses it, and one kernel. user.cpp has another.
#include <sycl/sycl.hpp>
namespace ext = sycl::ext::oneapi::experimental;

namespace stats {
static ext::device_global<int, decltype(ext::properties(ext::device_image_scope))> calls;
}

SYCL_EXTERNAL int count_call() { return ++stats::calls.get(); }

void run_owner(sycl::queue &queue, int *out) {
  queue.single_task<class Owner>([=] { *out = count_call(); }).wait();
}
