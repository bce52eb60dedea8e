; Every work-item runs, though the kernel returns in two places.
; LAUNCH: 4 4 out:4
; GIVES: 3 1 3 3
target triple = "spir64"
declare spir_func i64 @_Z13get_global_idj(i32)
define spir_kernel void @k(ptr addrspace(1) %out) {
  %g = call i64 @_Z13get_global_idj(i32 0)
  %o = getelementptr i64, ptr addrspace(1) %out, i64 %g
  store i64 1, ptr addrspace(1) %o
  %c = icmp eq i64 %g, 1
  br i1 %c, label %a, label %b
a:
  ret void
b:
  store i64 3, ptr addrspace(1) %o
  ret void
}
