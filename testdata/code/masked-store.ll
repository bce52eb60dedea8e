; A mask of booleans is read lane by lane.
; LAUNCH: 1 1 out:6 i64:3
; GIVES: 9 9 9 0 7 1
target triple = "spir64-unknown-unknown"
define spir_kernel void @k(ptr addrspace(1) %out, i64 %n) {
  %lane = insertelement <4 x i64> poison, i64 %n, i32 0
  %all = shufflevector <4 x i64> %lane, <4 x i64> poison, <4 x i32> zeroinitializer
  %mask = icmp ugt <4 x i64> %all, <i64 0, i64 1, i64 2, i64 3>
  call void @llvm.masked.store.v4i64.p1(<4 x i64> <i64 9, i64 9, i64 9, i64 9>, ptr addrspace(1) %out, i32 8, <4 x i1> %mask)
  %bits = bitcast <4 x i1> %mask to i4
  %w = zext i4 %bits to i64
  %o4 = getelementptr i64, ptr addrspace(1) %out, i64 4
  store i64 %w, ptr addrspace(1) %o4
  %parity = call i1 @llvm.vector.reduce.add.v4i1(<4 x i1> %mask)
  %p = zext i1 %parity to i64
  %o5 = getelementptr i64, ptr addrspace(1) %out, i64 5
  store i64 %p, ptr addrspace(1) %o5
  ret void
}
declare void @llvm.masked.store.v4i64.p1(<4 x i64>, ptr addrspace(1), i32, <4 x i1>)
