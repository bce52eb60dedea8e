// Packets go into a pipe, singly and by reservation, and come out in order.
// FLAGS: -cl-std=CL2.0
// LAUNCH: 1 1 out:5 pipe:8 same:1
// GIVES: 3 7 20 21 1
// SPIRV: OpTypePipe WriteOnly
kernel void k(global long *out, write_only pipe int to, read_only pipe int from) {
  int first = 7, pair[] = {20, 21}, got;
  write_pipe(to, &first);
  reserve_id_t place = work_group_reserve_write_pipe(to, 2);
  if (is_valid_reserve_id(place)) {
    for (int i = 0; i < 2; ++i) write_pipe(to, place, i, &pair[i]);
    work_group_commit_write_pipe(to, place);
  }
  out[0] = get_pipe_num_packets(from);
  for (int i = 1; i < 4; ++i) out[i] = read_pipe(from, &got) ? -1 : got;
  out[4] = read_pipe(from, &got) != 0;
}
