// A trap ends the work-item from any depth, and no other work-item.
// FLAGS: -O0
// LAUNCH: 4 4 out:4
// GIVES: 3 1 3 3
int check(int id) {
  if (id == 1) __builtin_trap();
  return 1;
}
void step(global long *out, int id) { out[id] += check(id); }
kernel void k(global long *out) {
  int id = get_global_id(0);
  out[id] = 1;
  for (int turn = 0; turn < 2; ++turn) step(out, id);
}
