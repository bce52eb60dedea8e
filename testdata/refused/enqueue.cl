// ERROR: enqueue.cl:3:
// ERROR: device-side enqueue
kernel void k(global int *out) { enqueue_kernel(get_default_queue(), 0, ndrange_1D(1), ^{ *out = 1; }); }
