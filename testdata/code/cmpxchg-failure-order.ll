; SPIR-V wants no stronger order on failure than on success.
; LAUNCH: 1 1 out:1 i64:0
; GIVES: 1
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %out, i64 %z) {
  %c = cmpxchg ptr addrspace(1) %out, i64 0, i64 1 monotonic acquire
  ret void
}
