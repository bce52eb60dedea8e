// ERROR: vendor-extension.cl:3:42: error: disan cannot convert this extension (amd_bfe), in 'k'
uint __attribute__((overloadable)) amd_bfe(uint, uint, uint);
kernel void k(global uint *out) { *out = amd_bfe(*out, 1u, 2u); }
