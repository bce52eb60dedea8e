//! Reads and edits bitcode with no LLVM, so that the result is still of the version that its compiler wrote.

mod aspects;
mod bits;
mod codes;
mod later;
mod linking;
mod numbering;
mod outline;
mod prepare;
mod rewrite;
mod stream;

pub use crate::declares::FIRST_LOSING_LLVM;
use codes::{block, identification, metadata};
pub(crate) use later::for_llvm_22;
pub use linking::{after_linking, before_linking};
pub(crate) use outline::{Outline, hide_use_lists};
pub use prepare::prepare;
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
    cursor.text(0)?.strip_prefix("LLVM").map(String::from)
}

/// Whether the module has a compile unit, as all debug info does.
pub fn has_debug_info(bytes: &[u8]) -> Result<bool> {
    let mut cursor = Cursor::new(bytes)?;
    while let Some(entry) = cursor.next()? {
        match (cursor.block(), entry) {
            (Some(block::METADATA), Entry::Record(metadata::UNIT)) => return Ok(true),
            (_, Entry::Enter(block::FUNCTION)) => break,
            _ => {}
        }
    }
    Ok(false)
}
