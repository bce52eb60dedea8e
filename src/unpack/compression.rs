//! Decompresses device code, within a limit that keeps the work in proportion to the file.

use std::io::Read;

use flate2::bufread::ZlibDecoder;
use ruzstd::decoding::StreamingDecoder;

use super::Unreadable;

pub const ZSTD_MAGIC: &[u8] = b"\x28\xB5\x2F\xFD";
pub const MAX_IMAGE_GIB: u64 = 1;
const MAX_IMAGE_BYTES: u64 = MAX_IMAGE_GIB << 30;
/// SPIR-V shrinks to about a quarter, and a bundle for many like targets further.
pub const MAX_RATIO: u64 = 256;
/// What even the smallest file may unpack to.
const BASE_BYTES: u64 = 64 << 20;

#[derive(Clone, Copy)]
pub enum Method {
    Zlib,
    Zstd,
}

/// How many more bytes a file may unpack to.
pub struct Allowance(u64);

impl Allowance {
    pub fn for_file(size: u64) -> Self {
        Self(size.saturating_mul(MAX_RATIO).saturating_add(BASE_BYTES))
    }

    /// Plain images count too, since a table can name the same bytes any number of times.
    pub fn spend(&mut self, bytes: &[u8]) -> Result<(), Unreadable> {
        let left = self.0.checked_sub(bytes.len() as u64);
        self.0 = left.unwrap_or(0);
        left.map(drop).ok_or(Unreadable::TooLarge)
    }

    /// Takes one compressed stream off the front of `input`.
    pub fn decompress(&mut self, method: Method, input: &mut &[u8]) -> Result<Vec<u8>, Unreadable> {
        let (limit, mut content) = (self.0.min(MAX_IMAGE_BYTES), Vec::new());
        let decoder: Box<dyn Read> = match method {
            Method::Zlib => Box::new(ZlibDecoder::new(input)),
            Method::Zstd => Box::new(StreamingDecoder::new(input).map_err(|_| Unreadable::Container)?),
        };
        let outcome = decoder.take(limit + 1).read_to_end(&mut content);
        self.spend(&content)?;
        match outcome.map_err(|_| Unreadable::Container)? as u64 {
            length if length > limit => Err(Unreadable::TooLarge),
            _ => Ok(content),
        }
    }
}
