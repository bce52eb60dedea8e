; The fence forbids (a + b) - b => a.
; LAUNCH: 1 1 out:1 float:1 float:1e10
; GIVES: 0
target triple = "spir64"
declare float @llvm.arithmetic.fence.f32(float)
define spir_kernel void @k(ptr addrspace(1) %out, float %a, float %b) {
  %s = fadd fast float %a, %b
  %f = call fast float @llvm.arithmetic.fence.f32(float %s)
  %d = fsub fast float %f, %b
  %i = fptosi float %d to i64
  store i64 %i, ptr addrspace(1) %out
  ret void
}
