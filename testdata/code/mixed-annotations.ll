; Each item of a list is kept or reported by itself, wherever it stands.
; SPIRV-DAG: CacheControlLoadINTEL 0 CachedINTEL
; SPIRV-DAG: CacheControlStoreINTEL 1 WriteBackINTEL
; SPIRV-DAG: Alignment 64
; DROPS: the annotation `{5826:"DEFAULT"}` is dropped: it is for FPGAs
; DROPS: the annotation `{5825}{5827:"2"}` is dropped: it is for FPGAs
target triple = "spir64"
@first = private addrspace(1) constant [29 x i8] c"{6442:\220,1\22}{5826:\22DEFAULT\22}\00", section "llvm.metadata"
@later = private addrspace(1) constant [38 x i8] c"{5825}{6443:\221,2\22}{5827:\222\22}{44:\2264\22}\00", section "llvm.metadata"
define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %p = call ptr addrspace(1) @llvm.ptr.annotation.p1.p1(ptr addrspace(1) %in, ptr addrspace(1) @first, ptr addrspace(1) null, i32 1, ptr addrspace(1) null)
  %q = call ptr addrspace(1) @llvm.ptr.annotation.p1.p1(ptr addrspace(1) %out, ptr addrspace(1) @later, ptr addrspace(1) null, i32 1, ptr addrspace(1) null)
  %x = load i32, ptr addrspace(1) %p
  store i32 %x, ptr addrspace(1) %q
  ret void
}
