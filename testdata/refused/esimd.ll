; ERROR: cannot convert ESIMD (the metadata `sycl_explicit_simd`), in 'K'
target triple = "spir64"
define spir_kernel void @_ZTS1K() !sycl_explicit_simd !{} { ret void }
