; A global has the bytes that LLVM gives it, and the addresses in it.
; LAUNCH: 1 1 out:5
; GIVES: 7 -1 258 5 9
target triple = "spir64"
@nine = addrspace(1) global i64 9
@g = addrspace(1) global { i8, [2 x i128], <2 x i24>, <4 x i1>, <1 x ptr addrspace(1)>, [0 x i32] } { i8 7, [2 x i128] [i128 0, i128 -2], <2 x i24> <i24 1, i24 258>, <4 x i1> <i1 1, i1 0, i1 1, i1 0>, <1 x ptr addrspace(1)> <ptr addrspace(1) @nine>, [0 x i32] zeroinitializer }
define spir_kernel void @k(ptr addrspace(1) %out) {
  %all = load volatile { i8, [2 x i128], <2 x i24>, <4 x i1>, <1 x ptr addrspace(1)>, [0 x i32] }, ptr addrspace(1) @g, align 8
  %a = load i8, ptr addrspace(1) @g
  %b = load i64, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @g, i64 32)
  %c = load i16, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @g, i64 43), align 1
  %d = load i8, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @g, i64 48)
  %pointers = extractvalue { i8, [2 x i128], <2 x i24>, <4 x i1>, <1 x ptr addrspace(1)>, [0 x i32] } %all, 4
  %pointer = extractelement <1 x ptr addrspace(1)> %pointers, i32 0
  %e = load i64, ptr addrspace(1) %pointer
  %o0 = getelementptr i64, ptr addrspace(1) %out, i64 0
  store i8 %a, ptr addrspace(1) %o0
  %o1 = getelementptr i64, ptr addrspace(1) %out, i64 1
  store i64 %b, ptr addrspace(1) %o1
  %o2 = getelementptr i64, ptr addrspace(1) %out, i64 2
  store i16 %c, ptr addrspace(1) %o2
  %o3 = getelementptr i64, ptr addrspace(1) %out, i64 3
  store i8 %d, ptr addrspace(1) %o3
  %o4 = getelementptr i64, ptr addrspace(1) %out, i64 4
  store i64 %e, ptr addrspace(1) %o4
  ret void
}
