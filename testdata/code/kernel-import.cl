// A kernel calls one of another module.
// LINKS: kernel-export.cl
// LAUNCH: 1 1 out:1
// GIVES: 42
kernel void helper(global long *out);
kernel void k(global long *out) { helper(out); }
