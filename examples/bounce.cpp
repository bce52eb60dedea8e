// Drops some balls, and prints where they are half a second later. The manual debugs this kernel.
#include <sycl/sycl.hpp>

struct Ball { float height, speed; };

static Ball fall(Ball ball, float time) {
  const float gain = -10 * time;
  return {ball.height + ball.speed * time, ball.speed + gain};
}

int main() {
  const int count = 4;
  sycl::queue queue;
  Ball *balls = sycl::malloc_shared<Ball>(count, queue);
  for (int i = 0; i < count; ++i) balls[i] = {20.0f - 6 * i, -6.0f};

  const float time = 0.5f;
  queue.parallel_for(sycl::range<1>(count), [=](sycl::id<1> at) {
    const Ball start = balls[at];
    Ball moved = fall(start, time);
    const float depth = -moved.height;
    if (depth > 0) moved = {depth, -moved.speed};
    balls[at] = moved;
  }).wait();

  for (int i = 0; i < count; ++i) std::printf("%g %g\n", balls[i].height, balls[i].speed);
  sycl::free(balls, queue);
}
