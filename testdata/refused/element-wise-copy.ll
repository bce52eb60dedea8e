; ERROR: the intrinsic llvm.memcpy.element.unordered.atomic
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %p) {
  call void @llvm.memcpy.element.unordered.atomic.p1.p1.i32(ptr addrspace(1) align 4 %p, ptr addrspace(1) align 4 %p, i32 8, i32 4)
  ret void
}
