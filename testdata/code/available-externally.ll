; The definition of @counter lives elsewhere, and a write must reach that one.
; SPIRV: LinkageAttributes "counter" Import
; DROPS: an alias is not exported
target triple = "spir64"
@counter = available_externally addrspace(1) global i32 0
@other = alias i32, ptr addrspace(1) @own
@own = addrspace(1) global i32 0
define spir_kernel void @k() { store i32 1, ptr addrspace(1) @counter
  ret void }
