; NaN saturates to 0.
; LAUNCH: 1 1 out:1
; GIVES: 0
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %out) {
  %m = alloca i32
  store volatile i32 2143289344, ptr %m
  %f = load volatile float, ptr %m
  %i = call i32 @llvm.fptoui.sat.i32.f32(float %f)
  %z = zext i32 %i to i64
  store i64 %z, ptr addrspace(1) %out
  ret void
}
