; Without the extension these are loops.
; CONVERT: --extensions=-all
; SPIRV: OpAtomicCompareExchange
; LAUNCH: 4 4 out:2
; GIVES: -3 3
target triple = "spir64-unknown-unknown"
@low = internal addrspace(1) global float 0.0
@high = internal addrspace(1) global float 0.0
declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func void @_Z7barrierj(i32) convergent
define spir_kernel void @k(ptr addrspace(1) %out) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %f = uitofp i64 %id to float
  %g = fneg float %f
  %a = atomicrmw fmin ptr addrspace(1) @low, float %g syncscope("device") monotonic
  %b = atomicrmw fmax ptr addrspace(1) @high, float %f syncscope("device") monotonic
  call spir_func void @_Z7barrierj(i32 2)
  %l = load float, ptr addrspace(1) @low
  %h = load float, ptr addrspace(1) @high
  %li = fptosi float %l to i64
  %hi = fptosi float %h to i64
  store i64 %li, ptr addrspace(1) %out
  %o1 = getelementptr i64, ptr addrspace(1) %out, i64 1
  store i64 %hi, ptr addrspace(1) %o1
  ret void
}
