; Directed rounding is exact, where it overflows, underflows and cancels too. The results are the bits of floats.
; LAUNCH: 1 1 out:11 float:1
; GIVES: 1065353217 1065353216 1065353215 2147483648 2139095039 1 1065353219 4286578687 1051372202 3198855851 1065353216
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %out, float %one) strictfp {
  %a0 = fmul float %one, 0x3FF0000000000000
  %r0 = call float @llvm.experimental.constrained.fadd.f32(float %a0, float 0x3E10000000000000, metadata !"round.upward", metadata !"fpexcept.ignore") strictfp
  %o0 = getelementptr i64, ptr addrspace(1) %out, i64 0
  store float %r0, ptr addrspace(1) %o0
  %a1 = fmul float %one, 0x3FF0000000000000
  %r1 = call float @llvm.experimental.constrained.fadd.f32(float %a1, float 0x3E10000000000000, metadata !"round.towardzero", metadata !"fpexcept.ignore") strictfp
  %o1 = getelementptr i64, ptr addrspace(1) %out, i64 1
  store float %r1, ptr addrspace(1) %o1
  %a2 = fmul float %one, 0x3FF0000000000000
  %r2 = call float @llvm.experimental.constrained.fsub.f32(float %a2, float 0x3E10000000000000, metadata !"round.towardzero", metadata !"fpexcept.ignore") strictfp
  %o2 = getelementptr i64, ptr addrspace(1) %out, i64 2
  store float %r2, ptr addrspace(1) %o2
  %a3 = fmul float %one, 0x3FF0000000000000
  %r3 = call float @llvm.experimental.constrained.fsub.f32(float %a3, float 0x3FF0000000000000, metadata !"round.downward", metadata !"fpexcept.ignore") strictfp
  %o3 = getelementptr i64, ptr addrspace(1) %out, i64 3
  store float %r3, ptr addrspace(1) %o3
  %a4 = fmul float %one, 0x47E0000000000000
  %r4 = call float @llvm.experimental.constrained.fadd.f32(float %a4, float 0x47E0000000000000, metadata !"round.towardzero", metadata !"fpexcept.ignore") strictfp
  %o4 = getelementptr i64, ptr addrspace(1) %out, i64 4
  store float %r4, ptr addrspace(1) %o4
  %a5 = fmul float %one, 0x39B0000000000000
  %r5 = call float @llvm.experimental.constrained.fmul.f32(float %a5, float 0x39B0000000000000, metadata !"round.upward", metadata !"fpexcept.ignore") strictfp
  %o5 = getelementptr i64, ptr addrspace(1) %out, i64 5
  store float %r5, ptr addrspace(1) %o5
  %a6 = fmul float %one, 0x3FF0000020000000
  %r6 = call float @llvm.experimental.constrained.fmul.f32(float %a6, float 0x3FF0000020000000, metadata !"round.upward", metadata !"fpexcept.ignore") strictfp
  %o6 = getelementptr i64, ptr addrspace(1) %out, i64 6
  store float %r6, ptr addrspace(1) %o6
  %a7 = fmul float %one, 0xC630000000000000
  %r7 = call float @llvm.experimental.constrained.fmul.f32(float %a7, float 0x4630000000000000, metadata !"round.upward", metadata !"fpexcept.ignore") strictfp
  %o7 = getelementptr i64, ptr addrspace(1) %out, i64 7
  store float %r7, ptr addrspace(1) %o7
  %a8 = fmul float %one, 0x3FF0000000000000
  %r8 = call float @llvm.experimental.constrained.fdiv.f32(float %a8, float 0x4008000000000000, metadata !"round.downward", metadata !"fpexcept.ignore") strictfp
  %o8 = getelementptr i64, ptr addrspace(1) %out, i64 8
  store float %r8, ptr addrspace(1) %o8
  %a9 = fmul float %one, 0x3FF0000000000000
  %r9 = call float @llvm.experimental.constrained.fdiv.f32(float %a9, float 0xC008000000000000, metadata !"round.downward", metadata !"fpexcept.ignore") strictfp
  %o9 = getelementptr i64, ptr addrspace(1) %out, i64 9
  store float %r9, ptr addrspace(1) %o9
  %a10 = fmul float %one, 0x3FF0000000000000
  %r10 = call float @llvm.experimental.constrained.fadd.f32(float %a10, float 0x3E10000000000000, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  %o10 = getelementptr i64, ptr addrspace(1) %out, i64 10
  store float %r10, ptr addrspace(1) %o10
  ret void
}
