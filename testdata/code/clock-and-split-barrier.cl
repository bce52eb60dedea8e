// Functions of extensions that are instructions, and one that the driver defines.
// FLAGS: -cl-std=CL2.0
// SPIRV: LinkageAttributes "{{.*}}async_work_group_copy_2D2D{{.*}}" Import
// SPIRV: OpControlBarrierArrive
// SPIRV: OpReadClockKHR
// SPIRV: OpControlBarrierWait
// SPIRV: OpConvertFToBF16INTEL
#define BUILT_IN __attribute__((overloadable))
BUILT_IN ulong clock_read_sub_group(void);
BUILT_IN void intel_work_group_barrier_arrive(cl_mem_fence_flags), intel_work_group_barrier_wait(cl_mem_fence_flags);
BUILT_IN ushort intel_convert_bfloat16_as_ushort(float);
BUILT_IN event_t async_work_group_copy_2D2D(local void *, size_t, const global void *, size_t, size_t, size_t, size_t, size_t, size_t, event_t);
kernel void k(global long *out, local long *tile, float x) {
  event_t copied = async_work_group_copy_2D2D(tile, 0, out, 0, 8, 2, 2, 2, 2, 0);
  wait_group_events(1, &copied);
  intel_work_group_barrier_arrive(CLK_LOCAL_MEM_FENCE);
  out[0] = clock_read_sub_group();
  intel_work_group_barrier_wait(CLK_LOCAL_MEM_FENCE);
  out[1] = intel_convert_bfloat16_as_ushort(x);
}
