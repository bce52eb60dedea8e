//! Makes LLVM 23's bitcode readable for LLVM 22, by taking off the fields that it added to debug info.

use super::Result;
use super::codes::{block, metadata};
use super::rewrite::{Edit, Fate, rewrite};
use super::stream::{Cursor, Entry, Record};

/// Each record that grew, with its lengths in LLVM 23 and 22. A basic type gained a file, a line and a scope, and a
/// unit a dialect. No debug set has any of them.
const GROWN: [(u64, usize, usize); 2] = [(metadata::BASIC_TYPE, 12, 9), (metadata::UNIT, 24, 23)];

pub fn for_llvm_22(bytes: &[u8]) -> Result<Vec<u8>> {
    let (mut cursor, mut edits) = (Cursor::new(bytes)?, Vec::new());
    while let Some(entry) = cursor.next()? {
        let is_it = |&&(code, length, _): &&_| entry == Entry::Record(code) && cursor.operands.len() == length;
        if let (Some(block::METADATA), Some(&(code, _, length))) = (cursor.block(), GROWN.iter().find(is_it)) {
            let record = Record { code, operands: cursor.operands[..length].to_vec() };
            edits.push(Edit::new(cursor.start, Fate::Replaced(record)));
        }
    }
    rewrite(bytes, &edits)
}
