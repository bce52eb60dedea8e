; `afn` allows the native functions, and flags and loop hints are passed on where the version has them.
; CONVERT: --max-version 1.6
; SPIRV: FPFastMathMode
; SPIRV: native_sqrt
; SPIRV: native_exp
; SPIRV: OpLoopMerge {{.*}} DependencyInfinite
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %out, float %a, i32 %n) {
e:
  br label %l
l:
  %i = phi i32 [0, %e], [%j, %l]
  %s = call fast float @llvm.sqrt.f32(float %a)
  %x = call afn float @llvm.exp.f32(float %s)
  store float %x, ptr addrspace(1) %out
  %j = add i32 %i, 1
  %c = icmp ult i32 %j, %n
  br i1 %c, label %l, label %d, !llvm.loop !0
d:
  ret void
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.ivdep.enable"}
