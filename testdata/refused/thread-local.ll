; ERROR: a thread-local variable, in 'g'
target triple = "spir64"
@g = thread_local addrspace(1) global i32 0
