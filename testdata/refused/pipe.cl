// ERROR: pipe.cl:3:61: error: disan cannot convert pipes
// ERROR: `disan sanitize`
kernel void k(read_only pipe int source, global int *out) { read_pipe(source, out); }
