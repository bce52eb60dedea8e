target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %out) !kernel_arg_buffer_location !{i32 2} {
  br label %turn
turn:
  br label %turn, !llvm.loop !0
}
define spir_kernel void @plain(ptr addrspace(1) %out) !kernel_arg_buffer_location !{i32 -1} {
  ret void
}
!0 = distinct !{!0, !{!"llvm.loop.ii.count", i32 2}}
