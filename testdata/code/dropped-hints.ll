; What the output cannot say is in the report.
; DROPS: the attribute `optnone` is dropped: it needs the extension SPV_EXT_optnone, in 'k'
; DROPS: the loop hint `llvm.loop.vectorize.width` is dropped
; DROPS: the linkage `weak` is dropped
target triple = "spir64"
@g = weak addrspace(1) global i32 0
define spir_kernel void @k(i1 %again) noinline optnone {
entry:
  br label %loop
loop:
  br i1 %again, label %loop, label %end, !llvm.loop !0
end:
  ret void
}
!0 = distinct !{!0, !{!"llvm.loop.vectorize.width", i32 4}}
