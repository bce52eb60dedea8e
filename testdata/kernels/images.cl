// Each image is 4 by 2, and its bytes count up from 200. The channel types are CL_UNSIGNED_INT8, CL_SIGNED_INT8 and
// CL_UNORM_INT8.
// FLAGS: -cl-std=CL2.0
// LAUNCH: 1 1 out:2 image:0x10DA image:0x10D7 image:0x10D2 image:0x10DA
#include "check.h"

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

static __attribute__((noinline)) float red(read_only image2d_t image, sampler_t sampler, float2 place) {
  return read_imagef(image, sampler, place).x * 255;
}

kernel void k(global long *out, read_only image2d_t bytes, read_only image2d_t chars, read_only image2d_t reals,
              read_write image2d_t scratch) {
  const sampler_t smooth = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;
  SAME(read_imageui(bytes, nearest, (int2)(9, 0)), (uint4)(212, 213, 214, 215));
  SAME(read_imagei(chars, (int2)(0, 1)), (int4)(-40, -39, -38, -37));
  CHECK(fabs(red(reals, nearest, (float2)(1.5f, 0)) - 204) < 0.01f);
  CHECK(fabs(red(reals, smooth, (float2)(1.25f, 0.25f)) - 202) < 0.01f);
  CHECK(get_image_width(bytes) == 4 && get_image_height(chars) == 2);
  SAME(get_image_dim(reals), (int2)(4, 2));
  CHECK(get_image_channel_data_type(chars) == CLK_SIGNED_INT8 && get_image_channel_order(chars) == CLK_RGBA);

  write_imageui(scratch, (int2)(1, 1), (uint4)(3, 250, 300, 0x80000000u));
  atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
  SAME(read_imageui(scratch, (int2)(1, 1)), (uint4)(3, 250, 255, 255));
  DONE;
}
