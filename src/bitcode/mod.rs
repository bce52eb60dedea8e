//! Reads and edits bitcode with no LLVM, so that the result is still of the version that its compiler wrote.

mod bits;
mod codes;
mod later;
mod rewrite;
mod stream;

use codes::{block, identification};
pub(crate) use later::for_llvm_22;
use stream::{Cursor, Entry};

pub(crate) const MAGIC: &[u8] = b"BC\xC0\xDE";

/// Why bitcode is not understood.
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("{0}")]
pub struct BitcodeError(&'static str);

impl BitcodeError {
    const CUT_SHORT: Self = Self("it is cut short");
}

type Result<T> = std::result::Result<T, BitcodeError>;

/// The version of LLVM that wrote this bitcode, such as `22.1.0`. A vendor's fork may not say.
pub fn llvm_version(bytes: &[u8]) -> Option<String> {
    let mut cursor = Cursor::new(bytes).ok()?;
    while cursor.next().ok()?? != Entry::Record(identification::PRODUCER) {
        cursor.block().filter(|&id| id == block::IDENTIFICATION)?;
    }
    let producer: Option<String> =
        cursor.operands.iter().map(|&byte| u8::try_from(byte).ok().map(char::from)).collect();
    producer?.strip_prefix("LLVM").map(String::from)
}
