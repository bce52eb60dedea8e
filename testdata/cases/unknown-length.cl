// An array needs a count, even without Int64. An opaque type's name starts with @.
// FLAGS: -target spir
struct S { int n; int rest[]; };
kernel void k(global struct S *s, read_only image2d_t image) { s->n = get_image_width(image); }
// CHECK: name: "@opencl_image2d_ro_t"
// SPIRV: DebugTypeArray %{{[0-9]+}} %uint_{{[01]$}}
// WARNING: is shown with one element
