//! Room for LLVM's reader, verifier and writer, which recurse once for each link in a chain of metadata.

use rustix::process::{Resource, getrlimit};

/// Enough for a million links. Untouched stack costs no memory, but counts against a cap on address space.
const STACK_BYTES: usize = 256 << 20;

pub fn with_large_stack<T>(work: impl FnOnce() -> T) -> T {
    let share = getrlimit(Resource::As).current.and_then(|cap| usize::try_from(cap / 8).ok());
    stacker::grow(share.map_or(STACK_BYTES, |share| share.min(STACK_BYTES)), work)
}
