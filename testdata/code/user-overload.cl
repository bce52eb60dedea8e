// An overload of a built-in's name is the user's own function.
// SPIRV: LinkageAttributes "_Z6lengthPU3AS1fi" Import
__attribute__((overloadable)) float length(global float *p, int n);
kernel void k(global float *out) { out[0] = length(out, 4); }
