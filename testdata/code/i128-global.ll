; A global of a type that SPIR-V lacks has the same bytes.
; LAUNCH: 1 1 out:1 i64:0
; GIVES: 5
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"
@g = addrspace(1) global i128 5, align 16
define spir_kernel void @k(ptr addrspace(1) %out, i64 %z) {
  %r = load volatile i64, ptr addrspace(1) @g
  store i64 %r, ptr addrspace(1) %out
  ret void
}
