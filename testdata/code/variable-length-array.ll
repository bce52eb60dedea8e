; An array whose length is an argument, made anew in each turn of a loop.
; LAUNCH: 1 1 out:1 i32:5
; GIVES: 10
; SPIRV: OpSaveMemoryINTEL
; SPIRV: OpVariableLengthArrayINTEL
; SPIRV: OpRestoreMemoryINTEL
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) {
entry:
  br label %turn
turn:
  %i = phi i32 [0, %entry], [%next, %turn]
  %sum = phi i64 [0, %entry], [%more, %turn]
  %saved = call ptr @llvm.stacksave.p0()
  %next = add i32 %i, 1
  %array = alloca i32, i32 %next
  %last = getelementptr i32, ptr %array, i32 %i
  store volatile i32 %i, ptr %last
  %got = load volatile i32, ptr %last
  %wide = zext i32 %got to i64
  %more = add i64 %sum, %wide
  call void @llvm.stackrestore.p0(ptr %saved)
  %again = icmp ult i32 %next, %n
  br i1 %again, label %turn, label %end
end:
  store i64 %more, ptr addrspace(1) %out
  ret void
}
