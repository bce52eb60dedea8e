; A wide integer is an argument and a result.
; LAUNCH: 1 1 out:1 i64:0
; GIVES: 9
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"
define internal spir_func i128 @f(i128 %a) noinline {
  %r = mul i128 %a, %a
  ret i128 %r
}
define spir_kernel void @k(ptr addrspace(1) %out, i64 %z) {
  %w = zext i64 %z to i128
  %x = add i128 %w, 3
  %y = call spir_func i128 @f(i128 %x)
  %r = trunc i128 %y to i64
  store i64 %r, ptr addrspace(1) %out
  ret void
}
