// Shuffles and block reads of `cl_intel_subgroups`.
// FLAGS: -cl-std=CL2.0 -Xclang -cl-ext=+all -Xclang -finclude-default-header -include opencl-c.h
// LAUNCH: 4 4 out:4 out:2
// GIVES: 31 20 13 2 42949672960 128849018900
// OPTIMIZED: without optimization the driver does not run this kernel, from llvm-spirv either
// SPIRV: OpSubgroupBlockReadINTEL
__attribute__((intel_reqd_sub_group_size(4))) kernel void k(global long *out, global uint *room) {
  const uint lane = get_sub_group_local_id();
  intel_sub_group_block_write(room, 10 * lane);
  sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
  out[lane] = intel_sub_group_shuffle(intel_sub_group_block_read(room), 3 - lane) + intel_sub_group_shuffle_xor(lane, 1);
}
