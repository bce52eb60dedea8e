// Values that differ between work-items, and that the code or a computed variable needs after the barrier.
// LAUNCH: 4 4 out:16 i64:7
kernel void k(global long *out, long a) {
  volatile global long *o = out;
  long id = get_local_id(0);
  long loaded = o[id] + id, other = o[id + 4] - id;
  barrier(CLK_GLOBAL_MEM_FENCE);
  o[id + 4] = a; // loaded ~ 0 | 1 | 2 | 3; other ~ 0 | -1 | -2 | -3
  long tripled = loaded * 3;
  o[id + 8] = a; // tripled = 0 | 3 | 6 | 9; loaded ~ 0 | 1 | 2 | 3
  o[id + 12] = other; // loaded ~ 0 | 1 | 2 | 3; other ~ 0 | -1 | -2 | -3
  o[id] = a; // loaded ~ 0 | 1 | 2 | 3; other ~ 0 | -1 | -2 | -3
}
