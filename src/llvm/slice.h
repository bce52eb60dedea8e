// Mirrors `Slice` in `ffi.rs`.
#pragma once

#include "llvm/ADT/StringRef.h"

struct Slice {
  const void *data;
  size_t length;
};

inline Slice slice(llvm::StringRef text) { return {text.data(), text.size()}; }
