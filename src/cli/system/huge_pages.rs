//! Huge pages for LLVM's reader, which otherwise spends an eighth of its time in page faults.

use rustix::mm::{Advice, madvise};

/// The size of an allocator's arena, and a multiple of every page size.
const REACH: usize = 1 << 30;

/// From this size of input, loading fills huge pages, and from the next the output does too. They would raise the
/// memory that a smaller module takes by half.
const TO_LOAD: usize = 512 << 10;
const THROUGHOUT: usize = 4 << 20;

/// The allocator starts by forbidding them. Programs that this one starts inherit the choice.
pub fn allow(allow: bool) {
    // A refusal costs only time or memory.
    let _ = rustix::thread::disable_transparent_huge_pages(!allow);
}

pub fn while_loading<T>(input: Vec<u8>, load: impl FnOnce(Vec<u8>) -> T) -> T {
    let size = input.len();
    if size >= TO_LOAD {
        advise(&input);
    }
    allow(size >= TO_LOAD);
    let result = load(input);
    allow(size >= THROUGHOUT);
    result
}

/// Asks for them in the part of the heap that holds `allocation`.
fn advise(allocation: &[u8]) {
    let start = allocation.as_ptr().cast_mut().map_addr(|address| (address / REACH).saturating_sub(1) * REACH);
    // SAFETY: this advice changes no content. Gaps in the range give an error, and the rest is advised all the same.
    let _ = unsafe { madvise(start.cast(), 3 * REACH, Advice::LinuxHugepage) };
}
