; Lanes outside the mask are not touched, wherever they point.
; LAUNCH: 1 1 out:8 i64:0
; GIVES: 1 2 8 2 1 0 8 0
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %out, i64 %zero) {
  %off = trunc i64 %zero to i1
  %mask = insertelement <3 x i1> <i1 1, i1 1, i1 1>, i1 %off, i32 1
  %null = inttoptr i64 %zero to ptr addrspace(1)
  %packed = alloca [2 x i64]
  call void @llvm.masked.compressstore.v3i64(<3 x i64> <i64 1, i64 7, i64 2>, ptr align 8 %packed, <3 x i1> %mask)
  call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) %out, ptr %packed, i64 16, i1 false)
  %spread = call <3 x i64> @llvm.masked.expandload.v3i64(ptr align 8 %packed, <3 x i1> %mask, <3 x i64> <i64 8, i64 8, i64 8>)
  %all = getelementptr i64, ptr addrspace(1) %out, <3 x i64> <i64 4, i64 5, i64 3>
  %places = insertelement <3 x ptr addrspace(1)> %all, ptr addrspace(1) %null, i32 1
  call void @llvm.masked.scatter.v3i64.v3p1(<3 x i64> %spread, <3 x ptr addrspace(1)> align 8 %places, <3 x i1> %mask)
  %gathered = call <3 x i64> @llvm.masked.gather.v3i64.v3p1(<3 x ptr addrspace(1)> align 8 %places, <3 x i1> %mask, <3 x i64> %spread)
  %loaded = call <3 x i64> @llvm.masked.load.v3i64.p1(ptr addrspace(1) align 8 %out, <3 x i1> %mask, <3 x i64> %gathered)
  %kept = extractelement <3 x i64> %loaded, i32 1
  %third = getelementptr i64, ptr addrspace(1) %out, i64 2
  store i64 %kept, ptr addrspace(1) %third
  %seventh = getelementptr i64, ptr addrspace(1) %out, i64 6
  %passed = extractelement <3 x i64> %spread, i32 1
  store i64 %passed, ptr addrspace(1) %seventh
  ret void
}
