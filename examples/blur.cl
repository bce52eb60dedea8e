// A one-dimensional box blur. At -O2 `row` and `last` are optimized away, and disan brings them back for the debugger.
kernel void blur(global const float *in, global float *out, int width, int radius) {
  const int index = get_global_id(0);
  const int row = index / width;
  const int last = width - 1;
  const int column = index % width;
  float sum = 0;
  for (int offset = -radius; offset <= radius; ++offset) {
    const int source = column + offset;
    if (source >= 0 && source < width) sum += in[index + offset];
  }
  out[index] = sum / (2 * radius + 1);
}
