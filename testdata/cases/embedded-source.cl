// The text comes back from the sets whose readers take it.
// FLAGS: -gdwarf-5 -gembed-source
kernel void k(global long *out, int n) {
  if (n) { int marker = n + 1; out[0] = marker; }
}
// NONSEMANTIC: !DIFile({{.*}}source: "// The text comes back
// REPORT: the embedded text of file
