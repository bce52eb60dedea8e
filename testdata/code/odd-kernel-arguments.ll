; The host gives the bytes of each argument.
; LAUNCH: 1 1 out:4 i128:-2 i32:0x7F123456 i8:3 i128:0x500000007
; GIVES: -1 1193046 1 5
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %out, i128 %wide, i24 %narrow, i2 %tiny, <3 x i24> %lanes) {
  %high = lshr i128 %wide, 64
  %a = trunc i128 %high to i64
  %b = zext i24 %narrow to i64
  %is_full = icmp eq i2 %tiny, -1
  %c = zext i1 %is_full to i64
  %lane = extractelement <3 x i24> %lanes, i32 1
  %shifted = lshr i24 %lane, 8
  %d = zext i24 %shifted to i64
  %o0 = getelementptr i64, ptr addrspace(1) %out, i64 0
  store i64 %a, ptr addrspace(1) %o0
  %o1 = getelementptr i64, ptr addrspace(1) %out, i64 1
  store i64 %b, ptr addrspace(1) %o1
  %o2 = getelementptr i64, ptr addrspace(1) %out, i64 2
  store i64 %c, ptr addrspace(1) %o2
  %o3 = getelementptr i64, ptr addrspace(1) %out, i64 3
  store i64 %d, ptr addrspace(1) %o3
  ret void
}
