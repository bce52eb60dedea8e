; The source is SYCL, where these names are the user's own.
; SPIRV-DAG: LinkageAttributes "_Z4stepff" Import
; SPIRV-DAG: LinkageAttributes "_Z3dotPKfS0_i" Import
; SPIRV-DAG: LinkageAttributes "_Z6rotateii" Import
target triple = "spir64"
declare spir_func float @_Z4stepff(float, float)
declare spir_func float @_Z3dotPKfS0_i(ptr addrspace(4), ptr addrspace(4), i32)
declare spir_func i32 @_Z6rotateii(i32, i32)
define spir_kernel void @k(ptr addrspace(1) %out, float %a, i32 %n) {
  %g = addrspacecast ptr addrspace(1) %out to ptr addrspace(4)
  %s = call spir_func float @_Z4stepff(float %a, float %a)
  %d = call spir_func float @_Z3dotPKfS0_i(ptr addrspace(4) %g, ptr addrspace(4) %g, i32 %n)
  %r = call spir_func i32 @_Z6rotateii(i32 %n, i32 %n)
  store volatile float %s, ptr addrspace(1) %out
  store volatile float %d, ptr addrspace(1) %out
  store volatile i32 %r, ptr addrspace(1) %out
  ret void
}
!spirv.Source = !{!0}
!0 = !{i32 4, i32 100000}
