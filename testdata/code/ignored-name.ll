; `--ignore` drops a name that would be refused.
; CONVERT: --ignore colour
; LAUNCH: 1 1 out:1
; GIVES: 1
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %out) "colour"="teal" {
  %o0 = getelementptr i64, ptr addrspace(1) %out, i64 0
  store i64 1, ptr addrspace(1) %o0
  ret void
}
