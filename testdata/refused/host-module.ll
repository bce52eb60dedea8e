; ERROR: host-module.ll: error: the module is for x86_64-pc-linux-gnu, not for spir
target triple = "x86_64-pc-linux-gnu"
