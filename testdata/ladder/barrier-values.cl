// Values and memory that differ between work-items, and that the code itself does not need after the barrier.
// LAUNCH: 4 4 out:16 i64:7
kernel void k(global long *out, long a) {
  volatile global long *o = out;
  long id = get_local_id(0);
  long plain = o[id] + id * 3, next = plain + 1;
  long cells[2] = {id, -id};
  o[id] = plain + cells[a & 1];
  barrier(CLK_GLOBAL_MEM_FENCE);
  o[id + 4] = a; // plain ~ 0 | 3 | 6 | 9; next ~ 1 | 4 | 7 | 10; cells[1] = 0 | -1 | -2 | -3; a ~ 7
  long again = id * 5;
  o[id + 8] = a; // again = 0 | 5 | 10 | 15; id ~ 0 | 1 | 2 | 3
  for (int round = 0; round < a - 5; ++round) {
    long mine = (id << 3) + (a & 1);
    o[id + 12] = a; // mine ~ 1 | 9 | 17 | 25
    barrier(CLK_GLOBAL_MEM_FENCE);
    o[id + 8] = a; // mine ~ 1 | 9 | 17 | 25; plain ~ 0 | 3 | 6 | 9
  }
}
