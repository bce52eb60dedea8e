//! The containers in which clang and icpx keep device code. All their numbers are little-endian.
//!
//! Each function takes one container off the front of its input, since a linker puts many into one section.

use super::Unreadable;
use super::compression::{Allowance, Method};

/// The format of clang-offload-bundler. The names of its sections in an object start so too.
pub const BUNDLE: &[u8] = b"__CLANG_OFFLOAD_BUNDLE__";
pub const COMPRESSED_BUNDLE: &[u8] = b"CCOB";
/// LLVM's offload binary, which `--offload-new-driver` writes.
pub const PACKAGE: &[u8] = b"\x10\xFF\x10\xAD";

/// Whether the id of a bundle's entry, such as `sycl-spir64-unknown-unknown`, has a triple of SPIR.
pub fn is_for_spir(id: &[u8]) -> bool {
    id.split(|&byte| byte == b'-').nth(1).is_some_and(|architecture| architecture.starts_with(b"spir"))
}

struct Fields<'d>(&'d [u8]);

impl<'d> Fields<'d> {
    fn take(&mut self, length: usize) -> Result<&'d [u8], Unreadable> {
        self.0.split_off(..length).ok_or(Unreadable::Container)
    }

    fn number(&mut self, length: usize) -> Result<usize, Unreadable> {
        let number = self.take(length)?.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte));
        usize::try_from(number).map_err(|_| Unreadable::Container)
    }

    /// Reads an offset and a size. Gives those bytes of `whole`, and where they end.
    fn range(&mut self, whole: &'d [u8]) -> Result<(&'d [u8], usize), Unreadable> {
        let (offset, size, mut whole) = (self.number(8)?, self.number(8)?, Fields(whole));
        whole.take(offset)?;
        Ok((whole.take(size)?, offset + size))
    }
}

/// The entries for SPIR.
pub fn take_bundle<'d>(input: &mut &'d [u8]) -> Result<Vec<&'d [u8]>, Unreadable> {
    let (mut header, mut images, mut end) = (Fields(input), Vec::new(), 0);
    header.take(BUNDLE.len())?;
    for _ in 0..header.number(8)? {
        let (image, image_end) = header.range(input)?;
        let id_length = header.number(8)?;
        images.extend(is_for_spir(header.take(id_length)?).then_some(image));
        end = end.max(image_end);
    }
    *input = &input[end.max(input.len() - header.0.len())..];
    Ok(images)
}

/// The bundle that it holds.
pub fn take_compressed_bundle(input: &mut &[u8], allowance: &mut Allowance) -> Result<Vec<u8>, Unreadable> {
    const HASH_BYTES: usize = 8;
    let mut header = Fields(input);
    header.take(COMPRESSED_BUNDLE.len())?;
    // The stream knows its own end, so the sizes are not needed.
    let (size_bytes, method) = match (header.number(2)?, header.number(2)?) {
        (version @ 1..=3, method @ 0..=1) => ([4, 8, 16][version - 1], [Method::Zlib, Method::Zstd][method]),
        _ => return Err(Unreadable::Version("clang's compressed bundle")),
    };
    header.take(size_bytes + HASH_BYTES)?;
    *input = header.0;
    allowance.decompress(method, input)
}

pub fn take_package<'d>(input: &mut &'d [u8]) -> Result<Vec<&'d [u8]>, Unreadable> {
    /// An entry's kinds, flags and table of strings.
    const BEFORE_IMAGE: usize = 24;
    let mut header = Fields(input);
    header.take(PACKAGE.len())?;
    let (version, size, entries_offset) = (header.number(4)?, header.number(8)?, header.number(8)?);
    let count = match (version, header.number(8)?) {
        // There the last field is the size of the only entry.
        (1, _) => 1,
        (2, count) => count,
        _ => return Err(Unreadable::Version("LLVM's offload binary")),
    };
    let header_size = input.len() - header.0.len();
    let package = input.split_off(..size.max(header_size)).ok_or(Unreadable::Container)?;
    let mut entries = Fields(package);
    entries.take(entries_offset)?;
    (0..count).map(|_| entries.take(BEFORE_IMAGE).and_then(|_| Ok(entries.range(package)?.0))).collect()
}
