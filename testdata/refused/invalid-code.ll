; ERROR: invalid-code.ll: error: the module is not valid LLVM IR: Instruction does not dominate all uses
target triple = "spir64"

define spir_kernel void @k() {
  %a = add i32 %b, 1
  %b = add i32 1, 1
  ret void
}
