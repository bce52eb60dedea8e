; Sixteen work-items change neighbouring bytes of one word, and none undoes another.
; LAUNCH: 16 4 out:3
; GIVES: 314634256 1 1275087872
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %out) {
  %second = getelementptr i8, ptr addrspace(1) %out, i64 1
  %upper = getelementptr i8, ptr addrspace(1) %out, i64 2
  %ring = getelementptr i64, ptr addrspace(1) %out, i64 1
  %halves = getelementptr i64, ptr addrspace(1) %out, i64 2
  %a = atomicrmw add ptr addrspace(1) %out, i8 1 monotonic
  %b = atomicrmw sub ptr addrspace(1) %second, i8 1 seq_cst
  %c = atomicrmw add ptr addrspace(1) %upper, i16 300 acq_rel
  %d = atomicrmw uinc_wrap ptr addrspace(1) %ring, i64 4 monotonic
  %e = atomicrmw fadd ptr addrspace(1) %halves, <2 x half> <half 1.0, half 1.0> monotonic
  ret void
}
