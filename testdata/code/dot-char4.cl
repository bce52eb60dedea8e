// The integer dot product is in the core of SPIR-V 1.6.
// FLAGS: -cl-std=CL3.0 -Xclang -finclude-default-header
// SPIRV: Version: 1.6
// SPIRV-NOT: OpExtension
// SPIRV: OpSDot
int __attribute__((overloadable)) dot(char4, char4);
kernel void k(global int *out, char4 a) { out[0] = dot(a, a); }
