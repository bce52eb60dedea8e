; A release orders all memory, and not only the flag's own kind: 772 is Release with both.
; SPIRV: OpAtomicStore {{.*}} %uint_2 %uint_772
; LAUNCH: 1 1 out:1 local:4
; GIVES: 1
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %data, ptr addrspace(3) %flag) {
  store i32 1, ptr addrspace(1) %data
  store atomic i32 1, ptr addrspace(3) %flag syncscope("workgroup") release, align 4
  ret void
}
