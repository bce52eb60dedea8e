// ERROR: motion-estimation.cl:3:42: error: disan cannot convert video motion estimation (intel_sub_group_avc_mce_get_default_inter_shape_penalty), in 'k'
ulong __attribute__((overloadable)) intel_sub_group_avc_mce_get_default_inter_shape_penalty(uchar, uchar);
kernel void k(global uint *out) { *out = intel_sub_group_avc_mce_get_default_inter_shape_penalty(1, 2); }
