//! Huge pages for LLVM's reader, which otherwise spends an eighth of its time in page faults.

use rustix::mm::{Advice, madvise};

/// The size of an allocator's arena, and a multiple of every page size.
const REACH: usize = 1 << 30;

/// Asks the system for huge pages in the part of the heap that holds `allocation`. This is for commands: it raises the
/// memory that a small module takes by half.
pub fn advise_huge_pages(allocation: &[u8]) {
    let start = allocation.as_ptr().cast_mut().map_addr(|address| (address / REACH).saturating_sub(1) * REACH);
    // SAFETY: this advice changes no content. Gaps in the range give an error, and the rest is advised all the same.
    let _ = unsafe { madvise(start.cast(), 3 * REACH, Advice::LinuxHugepage) };
}
