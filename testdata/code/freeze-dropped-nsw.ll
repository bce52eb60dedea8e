; No i32 is above the greatest one, whatever the frozen sum is.
; LAUNCH: 1 1 out:1 i64:0
; GIVES: 0
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %out, i64 %z) {
  %t = trunc i64 %z to i32
  %x = xor i32 %t, 2147483647
  %a = add nsw i32 %x, 1
  %f = freeze i32 %a
  %c = icmp sgt i32 %f, %x
  %r = zext i1 %c to i64
  store i64 %r, ptr addrspace(1) %out
  ret void
}
