; ERROR: FPGA extensions (the metadata `stall_enable`), in 'k'
target triple = "spir64"
define spir_kernel void @k() !stall_enable !{i32 1} {
  ret void
}
