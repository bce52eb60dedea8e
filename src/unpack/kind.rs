//! Tells a file's kind from its content.

use object::{ReadRef, archive, elf};

use super::containers::{BUNDLE, COMPRESSED_BUNDLE, PACKAGE};
use crate::llvm::{BITCODE_MAGICS, SPIRV_MAGICS};

/// Enough to meet a NUL in nearly any binary file, which then need not be read whole.
pub const HEAD_BYTES: u64 = 512;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Elf,
    Archive,
    Container,
    /// Bitcode, or its text form.
    Llvm,
    Spirv,
    Other,
}

impl Kind {
    /// `None` if the content cannot be read.
    pub fn of<'d>(data: impl ReadRef<'d>) -> Option<Self> {
        let head = data.read_bytes_at(0, data.len().ok()?.min(HEAD_BYTES)).ok()?;
        Some(match Self::of_binary(head) {
            Some(kind) => kind,
            None if !head.contains(&0) && is_llvm_text(whole(data)?) => Self::Llvm,
            None => Self::Other,
        })
    }

    /// The kind that the first bytes announce.
    pub fn of_binary(head: &[u8]) -> Option<Self> {
        let kinds: [(&[&[u8]], _); 5] = [
            (&[&elf::ELFMAG], Self::Elf),
            (&[&archive::MAGIC, &archive::THIN_MAGIC], Self::Archive),
            (&[BUNDLE, COMPRESSED_BUNDLE, PACKAGE], Self::Container),
            (&SPIRV_MAGICS, Self::Spirv),
            (&BITCODE_MAGICS, Self::Llvm),
        ];
        kinds.into_iter().find(|(magics, _)| magics.iter().any(|magic| head.starts_with(magic))).map(|(_, kind)| kind)
    }
}

pub fn whole<'d>(data: impl ReadRef<'d>) -> Option<&'d [u8]> {
    data.read_bytes_at(0, data.len().ok()?).ok()
}

/// LLVM's parser cannot decide this: it would not tell a damaged module from a linker script.
fn is_llvm_text(text: &[u8]) -> bool {
    const HEADERS: [&[u8]; 3] = [b"target triple = \"", b"target datalayout = \"", b"source_filename = \""];
    text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_start).any(|line| {
        HEADERS.iter().any(|header| line.starts_with(header)) || line.starts_with(b"define ") && line.contains(&b'@')
    })
}
