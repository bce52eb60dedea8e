; Calls through a table and a select, with a wide integer, and with a pointer.
; LAUNCH: 1 1 out:4 i32:1
; GIVES: 14 8 30 9
; SPIRV: OpFunctionPointerCallINTEL
target triple = "spir64"
@table = internal addrspace(1) constant [2 x ptr] [ptr @next, ptr @twice]
define internal spir_func i64 @next(i64 %n) {
  %r = add i64 %n, 1
  ret i64 %r
}
define internal spir_func i64 @twice(i64 %n) {
  %r = mul i64 %n, 2
  ret i64 %r
}
define internal spir_func i64 @odd(i128 %n) {
  %high = lshr i128 %n, 64
  %r = trunc i128 %high to i64
  ret i64 %r
}
define internal spir_func i64 @fetch(ptr addrspace(1) %p) {
  %r = load i64, ptr addrspace(1) %p
  ret i64 %r
}
define spir_kernel void @k(ptr addrspace(1) %out, i32 %which) {
  %row = getelementptr ptr, ptr addrspace(1) @table, i32 %which
  %listed = load ptr, ptr addrspace(1) %row
  %a = call spir_func i64 %listed(i64 7)
  store i64 %a, ptr addrspace(1) %out
  %is = icmp eq i32 %which, 1
  %chosen = select i1 %is, ptr @next, ptr @twice
  %b = call spir_func i64 %chosen(i64 7)
  %out1 = getelementptr i64, ptr addrspace(1) %out, i64 1
  store i64 %b, ptr addrspace(1) %out1
  %wide = select i1 %is, ptr @odd, ptr null
  %c = call spir_func i64 %wide(i128 553402322211286548480)
  %out2 = getelementptr i64, ptr addrspace(1) %out, i64 2
  store i64 %c, ptr addrspace(1) %out2
  %reader = select i1 %is, ptr @fetch, ptr null
  %d = call spir_func i64 %reader(ptr addrspace(1) %out1)
  %e = call spir_func i64 @next(i64 %d)
  %out3 = getelementptr i64, ptr addrspace(1) %out, i64 3
  store i64 %e, ptr addrspace(1) %out3
  ret void
}
