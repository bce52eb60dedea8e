; ERROR: a big-endian data layout
target triple = "spir64"
target datalayout = "E"
