; ERROR: a global variable whose initializer leads back to itself, in 'ring'
target triple = "spir64"

@ring = addrspace(1) global ptr addrspace(1) @ring
