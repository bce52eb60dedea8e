; By this data layout, field 1 is at byte 4.
; LAUNCH: 1 1 out:1
; GIVES: 4
target triple = "spir64"
target datalayout = "e-i64:32"
define spir_kernel void @k(ptr addrspace(1) %out) {
  %f = getelementptr {i32, i64}, ptr addrspace(1) %out, i64 0, i32 1
  %a = ptrtoint ptr addrspace(1) %f to i64
  %b = ptrtoint ptr addrspace(1) %out to i64
  %d = sub i64 %a, %b
  store i64 %d, ptr addrspace(1) %out
  ret void
}
