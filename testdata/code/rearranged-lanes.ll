; Each result is four lanes of 16 bits.
; LAUNCH: 1 1 out:6 i64:0x0004000300020001
; GIVES: 281483566841860 562962838585348 281492156579843 281474976841729 281487861874690 4295032833
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %out, i64 %bits) {
  %v = bitcast i64 %bits to <4 x i16>
  %a = call <4 x i16> @llvm.vector.reverse(<4 x i16> %v)
  %b = call <4 x i16> @llvm.vector.splice.v4i16(<4 x i16> %v, <4 x i16> %a, i32 -1)
  %high = call <2 x i16> @llvm.vector.extract(<4 x i16> %v, i64 2)
  %eight = call <8 x i16> @llvm.stepvector()
  %steps = call <2 x i16> @llvm.vector.extract(<8 x i16> %eight, i64 0)
  %c = call <4 x i16> @llvm.vector.interleave2(<2 x i16> %high, <2 x i16> %steps)
  %d = call <4 x i16> @llvm.vector.insert(<4 x i16> %v, <2 x i16> %steps, i64 2)
  %both = shufflevector <4 x i16> %v, <4 x i16> %a, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %parts = call { <4 x i16>, <4 x i16> } @llvm.vector.deinterleave2(<8 x i16> %both)
  %e = extractvalue { <4 x i16>, <4 x i16> } %parts, 1
  %end = add i64 %bits, 3
  %active = call <4 x i1> @llvm.get.active.lane.mask(i64 %bits, i64 %end)
  %f = zext <4 x i1> %active to <4 x i16>
  %o0 = getelementptr i64, ptr addrspace(1) %out, i64 0
  store <4 x i16> %a, ptr addrspace(1) %o0
  %o1 = getelementptr i64, ptr addrspace(1) %out, i64 1
  store <4 x i16> %b, ptr addrspace(1) %o1
  %o2 = getelementptr i64, ptr addrspace(1) %out, i64 2
  store <4 x i16> %c, ptr addrspace(1) %o2
  %o3 = getelementptr i64, ptr addrspace(1) %out, i64 3
  store <4 x i16> %d, ptr addrspace(1) %o3
  %o4 = getelementptr i64, ptr addrspace(1) %out, i64 4
  store <4 x i16> %e, ptr addrspace(1) %o4
  %o5 = getelementptr i64, ptr addrspace(1) %out, i64 5
  store <4 x i16> %f, ptr addrspace(1) %o5
  ret void
}
declare <4 x i16> @llvm.vector.splice.v4i16(<4 x i16>, <4 x i16>, i32)
