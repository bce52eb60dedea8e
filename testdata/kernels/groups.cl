// FLAGS: -cl-std=CL2.0
// LAUNCH: 16 16 out:2
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#include "check.h"

global int source[32], target[16];

kernel __attribute__((reqd_work_group_size(16, 1, 1))) void k(global long *out) {
  const int id = get_local_id(0), dimension = HIDE(int, 0);
  CHECK(get_work_dim() == 1 && get_global_size(dimension) == 16 && get_global_id(dimension) == id);
  CHECK(get_local_size(dimension + 7) == 1 && get_global_id(dimension + 7) == 0 && get_num_groups(3) == 1);
  CHECK(get_global_linear_id() == id && get_local_linear_id() == id && get_enqueued_local_size(0) == 16);

  CHECK(work_group_reduce_add(id) == 120 && work_group_reduce_min(-id) == -15 && work_group_reduce_max((uint)-id) == -1u);
  CHECK(work_group_scan_inclusive_add(1.0f) == id + 1 && work_group_scan_exclusive_add(2l) == 2 * id);
  CHECK(work_group_broadcast(id * 3, 5) == 15 && work_group_broadcast(id, 4, 0) == 4 && work_group_broadcast(id, 2, 0, 0) == 2);
  CHECK(work_group_any(id == 9 ? 2 : 0) && !work_group_all(id));
  const uint lane = get_sub_group_local_id(), lanes = get_sub_group_size();
  CHECK(sub_group_reduce_add(1u) == lanes && sub_group_scan_exclusive_add(1u) == lane && sub_group_broadcast(lane, 1) == 1);
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);

  local int tile[16];
  source[2 * id] = id * id;
  barrier(CLK_GLOBAL_MEM_FENCE);
  event_t events[2];
  events[0] = async_work_group_strided_copy(tile, source, 8, 2, 0);
  events[1] = async_work_group_strided_copy(tile + 8, source + 16, 8, 2, 0);
  wait_group_events(2, events);
  event_t copied = async_work_group_copy(target, tile, 16, 0);
  wait_group_events(1, &copied);
  CHECK(target[15 - id] == (15 - id) * (15 - id));

  int own;
  int *pointers[] = {&own, tile, target};
  CHECK(to_private(pointers[dimension]) == &own && to_local(pointers[dimension + 1]) == tile);
  CHECK(to_global(pointers[dimension + 2]) == target);
  DONE;
}
