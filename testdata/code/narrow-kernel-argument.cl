// The host passes four bits in a byte, with the sign extended.
// LAUNCH: 1 1 out:3 i8:-3
// GIVES: -3 1 13
kernel void k(global long *out, _BitInt(4) x) { out[0] = x; out[1] = x == -3; out[2] = (unsigned _BitInt(4))x; }
