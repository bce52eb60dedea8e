// A kernel enqueues blocks: with captures, with local memory, and after an event.
// FLAGS: -cl-std=CL2.0
// LAUNCH: 1 1 out:8 queue:0 i32:5
// GIVES: 0 5 10 15 1 42 1 43
// SPIRV: OpEnqueueKernel
kernel void k(global long *out, queue_t queue, int step) {
  clk_event_t done;
  const size_t sizes[] = {2, 2};
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_2D(sizes), ^{
    out[get_global_linear_id()] = step * get_global_linear_id();
  });
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1, 1), 0, NULL, &done, ^(local void *room) {
    *(volatile local int *)room = 42;
    out[5] = *(volatile local int *)room;
  }, 4u);
  enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), 1, &done, NULL, ^{ out[7] = out[5] + 1; });
  out[4] = is_valid_event(done);
  release_event(done);
  out[6] = get_kernel_work_group_size(^{ out[0] = 0; }) > 0;
}
