// A global ends in an array of no elements.
// FLAGS: -cl-std=CL2.0
// LAUNCH: 1 1 out:1 i64:0
// GIVES: 5
struct S { long n; int tail[]; };
global struct S g = { 5 };
kernel void k(global long *out, long z) { out[0] = ((volatile global long *)&g)[z]; }
