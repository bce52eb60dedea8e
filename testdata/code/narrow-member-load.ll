; The byte after an i24 is not part of it.
; LAUNCH: 1 1 out:1 i64:0
; GIVES: 16777215
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"
@g = addrspace(1) global i32 -1, align 4
define spir_kernel void @k(ptr addrspace(1) %out, i64 %z) {
  %s = load { i24 }, ptr addrspace(1) @g, align 4
  %v = extractvalue { i24 } %s, 0
  %w = zext i24 %v to i64
  store i64 %w, ptr addrspace(1) %out
  ret void
}
