; Several cases lead to one phi. They meet in a block of their own first, so that the phi has one edge for them.
; SPIRV: OpSwitch %{{[^ ]+}} %{{[^ ]+}} 1 [[JUNCTION:%[^ ]+]] 5 [[JUNCTION]] 9 [[JUNCTION]]
; SPIRV: OpPhi %uint %uint_7 [[JUNCTION]]

target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) {
entry:
  switch i32 %n, label %other [ i32 1, label %end  i32 5, label %end  i32 9, label %end ]
other:
  store volatile i32 0, ptr addrspace(1) %out
  br label %end
end:
  %result = phi i32 [ 7, %entry ], [ 7, %entry ], [ 7, %entry ], [ %n, %other ]
  store volatile i32 %result, ptr addrspace(1) %out
  ret void
}
