; An intrinsic with two results, on a vector that SPIR-V lacks.
; LAUNCH: 1 1 out:1 i64:0
; GIVES: 1
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %out, i64 %z) {
  %f = uitofp i64 %z to float
  %v = insertelement <5 x float> zeroinitializer, float %f, i32 0
  %p = call { <5 x float>, <5 x float> } @llvm.sincos.v5f32(<5 x float> %v)
  %x = extractvalue { <5 x float>, <5 x float> } %p, 1
  %e = extractelement <5 x float> %x, i32 0
  %r = fptosi float %e to i64
  store i64 %r, ptr addrspace(1) %out
  ret void
}
