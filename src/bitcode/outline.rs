//! What can be told of a module, and done to it, from the lengths of its blocks alone.

use std::ops::Range;

use super::codes::block;
use super::stream::{Cursor, ENTER_BLOCK, Entry};

/// The width of the number that starts each entry of a use list's block.
const USE_LIST_WIDTH: u64 = 3;
/// A block that means nothing inside a function, so that readers pass over it.
const UNKNOWN_BLOCK: u64 = 19;

#[derive(Default)]
pub struct Outline {
    /// The bytes of the metadata that functions share.
    pub shared_metadata: usize,
    /// Where each function's code is, and the width of the number that starts each of its entries.
    functions: Vec<(Range<usize>, u8)>,
}

impl Outline {
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let (mut cursor, mut outline) = (Cursor::new(bytes).ok()?, Self::default());
        while let Some(entry) = cursor.next().ok()? {
            let (Entry::Enter(id), start, width) = (entry, cursor.position() / 8, cursor.width()) else { continue };
            match id {
                block::MODULE => {}
                block::METADATA => outline.shared_metadata += cursor.skip_block().ok()?.len(),
                block::FUNCTION => outline.functions.push((start..start + cursor.skip_block().ok()?.len(), width)),
                _ => _ = cursor.skip_block().ok()?,
            }
        }
        Some(outline)
    }

    pub fn function_count(&self) -> usize {
        self.functions.len()
    }

    /// The bytes of all functions.
    pub fn code(&self) -> usize {
        self.functions.iter().map(|(bytes, _)| bytes.len()).sum()
    }
}

/// Makes LLVM's reader pass over the order of each value's uses, which clang saves and which means nothing.
///
/// That block is a function's last, and follows another. So its head fills two words, and it is found from the end:
///
/// ```text
/// ... | enter block 18 | N | N words | end of the function |
/// ```
pub fn hide_use_lists(bytes: &mut [u8]) {
    for (function, width) in Outline::of(bytes).into_iter().flat_map(|outline| outline.functions) {
        let head = |id: u64| u32::try_from(ENTER_BLOCK | (id | USE_LIST_WIDTH << 8) << width).ok();
        let Some((known, unknown)) = head(block::USE_LISTS).zip(head(UNKNOWN_BLOCK)) else { continue };
        let [words @ .., [0, 0, 0, 0]] = bytes[function].as_chunks_mut::<4>().0 else { continue };
        let mut pairs = words.array_windows().rev().zip(0_u32..);
        if let Some(length) = pairs.position(|(pair, length)| *pair == [known, length].map(u32::to_le_bytes)) {
            words[words.len() - length - 2] = unknown.to_le_bytes();
        }
    }
}
