//! Room for LLVM's reader, verifier and writer, which recurse once for each link in a chain of metadata.

/// Enough for a million links. Untouched stack costs no memory.
const STACK_BYTES: usize = 256 << 20;

pub fn with_large_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::grow(STACK_BYTES, work)
}
