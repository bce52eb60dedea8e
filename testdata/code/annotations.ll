; Annotations become decorations.
; SPIRV-DAG: UserSemantic "fn"
; SPIRV-DAG: UserSemantic "var"
; SPIRV-DAG: UserSemantic "ptr"
; SPIRV-DAG: CacheControlLoadINTEL 0 CachedINTEL
target triple = "spir64"
@s1 = private addrspace(1) constant [3 x i8] c"fn\00", section "llvm.metadata"
@s2 = private addrspace(1) constant [4 x i8] c"var\00", section "llvm.metadata"
@s3 = private addrspace(1) constant [4 x i8] c"ptr\00", section "llvm.metadata"
@s4 = private addrspace(1) constant [13 x i8] c"{6442:\220,1\22}\00", section "llvm.metadata"
@llvm.global.annotations = appending global [1 x { ptr, ptr addrspace(1), ptr addrspace(1), i32, ptr addrspace(1) }] [{ ptr, ptr addrspace(1), ptr addrspace(1), i32, ptr addrspace(1) } { ptr @k, ptr addrspace(1) @s1, ptr addrspace(1) @s1, i32 1, ptr addrspace(1) null }], section "llvm.metadata"
define spir_kernel void @k(ptr addrspace(1) %out) {
  %v = alloca i32
  call void @llvm.var.annotation.p0.p1(ptr %v, ptr addrspace(1) @s2, ptr addrspace(1) @s2, i32 1, ptr addrspace(1) null)
  %g = getelementptr i32, ptr addrspace(1) %out, i64 1
  %p = call ptr addrspace(1) @llvm.ptr.annotation.p1.p1(ptr addrspace(1) %g, ptr addrspace(1) @s3, ptr addrspace(1) @s3, i32 1, ptr addrspace(1) null)
  %h = getelementptr i32, ptr addrspace(1) %out, i64 2
  %q = call ptr addrspace(1) @llvm.ptr.annotation.p1.p1(ptr addrspace(1) %h, ptr addrspace(1) @s4, ptr addrspace(1) @s4, i32 1, ptr addrspace(1) null)
  %x = load i32, ptr addrspace(1) %q
  store i32 %x, ptr addrspace(1) %p
  ret void
}
