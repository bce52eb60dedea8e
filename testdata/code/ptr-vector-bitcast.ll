; A vector of one pointer is that pointer.
; LAUNCH: 1 1 out:1
; GIVES: 1
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %out) {
  %v = insertelement <1 x ptr addrspace(1)> poison, ptr addrspace(1) %out, i32 0
  %p = bitcast <1 x ptr addrspace(1)> %v to ptr addrspace(1)
  store i64 1, ptr addrspace(1) %p
  ret void
}
