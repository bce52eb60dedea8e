; Flags are passed on, but for those that would make a frozen value poison.
; CONVERT: --max-version 1.4
; SPIRV: OpDecorate [[SUM:%.*]] FPFastMathMode NotNaN|NotInf|NSZ|AllowRecip|Fast{{$}}
; SPIRV: OpDecorate [[FROZEN:%.*]] FPFastMathMode NSZ{{$}}
; SPIRV: OpDecorate [[COUNT:%.*]] NoSignedWrap
; SPIRV: [[SUM]] = OpFAdd
; SPIRV: [[FROZEN]] = OpFSub
; SPIRV: [[COUNT]] = OpIAdd
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %out, float %a, i32 %n) {
  %sum = fadd fast float %a, 1.0
  %difference = fsub nnan ninf nsz float %a, 2.0
  %frozen = freeze float %difference
  %count = add nsw i32 %n, 1
  %o0 = getelementptr i64, ptr addrspace(1) %out, i64 0
  store float %sum, ptr addrspace(1) %o0
  %o1 = getelementptr i64, ptr addrspace(1) %out, i64 1
  store float %frozen, ptr addrspace(1) %o1
  %o2 = getelementptr i64, ptr addrspace(1) %out, i64 2
  store i32 %count, ptr addrspace(1) %o2
  ret void
}
