; A trap ends the work-item, so the store does not happen.
; LAUNCH: 1 1 out:1 i32:0
; GIVES: 0
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) {
  %c = icmp eq i32 %n, 0
  br i1 %c, label %t, label %ok
t:
  call void @llvm.trap()
  unreachable
ok:
  store i64 1, ptr addrspace(1) %out
  ret void
}
