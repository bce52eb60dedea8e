// FLAGS: -cl-std=CL2.0
// LAUNCH: 8 8 out:2
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#include "check.h"

global int total, lowest = 5;
global uint highest, bits = 0xFF;
global long wide;
global atomic_int counter = ATOMIC_VAR_INIT(10);
global atomic_float real;
global atomic_flag flag = ATOMIC_FLAG_INIT;

kernel void k(global long *out) {
  const int id = get_local_id(0);
  const memory_order order = HIDE(memory_order, memory_order_acq_rel);
  const memory_scope scope = HIDE(memory_scope, memory_scope_device);
  atomic_add(&total, 3);
  atomic_sub(&total, 1);
  atomic_inc(&total);
  atomic_min(&lowest, -id);
  atomic_max(&highest, (uint)-id);
  atomic_and(&bits, ~(1u << id) | 1);
  atom_add(&wide, 1l << 33);
  atomic_fetch_add_explicit(&counter, 2, order, scope);
  atomic_fetch_sub(&counter, 1);
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, order, scope);
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  work_group_barrier(HIDE(uint, CLK_GLOBAL_MEM_FENCE), memory_scope_device);
  if (id != 0) return;

  CHECK(total == 24 && lowest == -7 && highest == -1u && bits == 1 && wide == 1l << 36);
  CHECK(atomic_cmpxchg(&total, 1, 2) == 24 && atomic_cmpxchg(&total, 24, 7) == 24 && atomic_dec(&total) == 7);
  CHECK(atomic_xchg(&total, 9) == 6 && atomic_xor(&total, 3) == 9 && atomic_or(&total, 1) == 10 && total == 11);
  int expected = 0;
  CHECK(!atomic_compare_exchange_strong(&counter, &expected, 1) && expected == 18);
  CHECK(atomic_compare_exchange_strong_explicit(&counter, &expected, 1, memory_order_seq_cst, memory_order_relaxed));
  CHECK(atomic_exchange(&counter, -4) == 1 && atomic_fetch_max(&counter, 2) == -4 && atomic_load(&counter) == 2);
  atomic_init(&real, 1.0f);
  float guess = 1.0f;
  CHECK(atomic_compare_exchange_strong(&real, &guess, 2.5f) && atomic_load_explicit(&real, memory_order_acquire) == 2.5f);
  CHECK(!atomic_flag_test_and_set(&flag) && atomic_flag_test_and_set(&flag));
  atomic_flag_clear(&flag);
  CHECK(!atomic_flag_test_and_set(&flag));

  // These become LLVM's own instructions.
  CHECK(__sync_fetch_and_add(&total, 4) == 11 && __sync_val_compare_and_swap(&total, 15, 3) == 15);
  CHECK(!__sync_bool_compare_and_swap(&total, 15, 4) && total == 3);
  DONE;
}
