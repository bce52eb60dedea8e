// Other modules may call a kernel.
// SPIRV: LinkageAttributes "helper" Export
kernel void helper(global long *out) { out[0] = 42; }
