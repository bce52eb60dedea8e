; Hints vanish, and what the target lacks has the value that LLVM defines.
; LAUNCH: 1 1 out:4 i64:7
; GIVES: 7 7 -1 1
target triple = "spir64-unknown-unknown"
define spir_kernel void @k(ptr addrspace(1) %out, i64 %n) {
  call void @llvm.prefetch.p1(ptr addrspace(1) %out, i32 0, i32 3, i32 1)
  store i64 %n, ptr addrspace(1) %out
  %o1 = getelementptr i64, ptr addrspace(1) %out, i64 1
  call void @llvm.memcpy.inline.p1.p1.i64(ptr addrspace(1) %o1, ptr addrspace(1) %out, i64 8, i1 false)
  %size = call i64 @llvm.objectsize.i64.p1(ptr addrspace(1) %out, i1 false, i1 true, i1 false)
  %o2 = getelementptr i64, ptr addrspace(1) %out, i64 2
  store i64 %size, ptr addrspace(1) %o2
  %cycles = call i64 @llvm.readcyclecounter()
  %steady = call i64 @llvm.readsteadycounter()
  %from = call ptr @llvm.returnaddress(i32 0)
  %frame = call ptr @llvm.frameaddress.p0(i32 0)
  %check = call i1 @llvm.allow.runtime.check(metadata !"bounds")
  %mode = call i32 @llvm.get.rounding()
  %wide = zext i32 %mode to i64
  %o3 = getelementptr i64, ptr addrspace(1) %out, i64 3
  store i64 %wide, ptr addrspace(1) %o3
  ret void
}
