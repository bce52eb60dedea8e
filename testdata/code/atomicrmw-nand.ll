; SPIR-V has no such instruction, so it takes a loop.
; LAUNCH: 1 1 out:1
; GIVES: 4294967295
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %out) { %o = atomicrmw nand ptr addrspace(1) %out, i32 3 monotonic
 ret void }
