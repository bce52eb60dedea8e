// Values that come from the work-item's id alone. The CPU driver computes those afresh after a barrier.
// LAUNCH: 4 4 out:16 i64:7
kernel void k(global long *out, long a) {
  volatile global long *o = out;
  long id = get_local_id(0), doubled = id * 2, mixed = doubled ^ a;
  int narrow = get_global_id(0);
  o[id] = doubled + narrow + mixed;
  barrier(CLK_GLOBAL_MEM_FENCE);
  o[id + 4] = a; // id ~ 0 | 1 | 2 | 3; doubled ~ 0 | 2 | 4 | 6; mixed ~ 7 | 5 | 3 | 1; narrow ~ 0 | 1 | 2 | 3
  o[doubled + 8] = mixed;
  ((volatile global int *)o)[id] = narrow;
}
