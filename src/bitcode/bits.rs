//! Numbers of any width, packed from the lowest bit up.

use std::ops::Range;

use super::{BitcodeError, Result};

/// Blocks and blobs start and end at a multiple of this many bits.
const WORD: usize = 32;

#[derive(Clone)]
pub struct Reader<'b> {
    bytes: &'b [u8],
    position: usize,
}

impl<'b> Reader<'b> {
    pub fn new(bytes: &'b [u8], position: usize) -> Self {
        Self { bytes, position }
    }

    pub fn position(&self) -> usize {
        self.position
    }

    pub fn remaining(&self) -> usize {
        (self.bytes.len() * 8).saturating_sub(self.position)
    }

    /// Reads at most 32 bits.
    pub fn fixed(&mut self, width: u8) -> Result<u64> {
        let rest = self.bytes.get(self.position / 8..).filter(|_| usize::from(width) <= self.remaining());
        let rest = rest.ok_or(BitcodeError::CUT_SHORT)?;
        let word = match rest.first_chunk() {
            Some(&chunk) => u64::from_le_bytes(chunk),
            None => rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        let value = word >> (self.position % 8) & ((1 << width) - 1);
        self.position += usize::from(width);
        Ok(value)
    }

    /// Reads chunks of 2 to 32 bits, each with a top bit that says whether another follows.
    pub fn variable(&mut self, width: u8) -> Result<u64> {
        let (more, mut value) = (1 << (width - 1), 0);
        for shift in (0..u64::BITS).step_by(usize::from(width - 1)) {
            let chunk = self.fixed(width)?;
            value |= (chunk & !more) << shift;
            if chunk & more == 0 {
                return Ok(value);
            }
        }
        Err(BitcodeError("a number has more than 64 bits"))
    }

    /// Reads a count of things that each take at least one bit.
    pub fn count(&mut self, width: u8) -> Result<usize> {
        let count = usize::try_from(self.variable(width)?).ok();
        count.filter(|&count| count <= self.remaining()).ok_or(BitcodeError::CUT_SHORT)
    }

    pub fn align(&mut self) {
        self.position = self.position.next_multiple_of(WORD);
    }

    /// Reads bytes that fill whole words.
    pub fn aligned_bytes(&mut self, count: usize) -> Result<&'b [u8]> {
        self.align();
        let bytes = self.bytes.get(self.position / 8..).and_then(|rest| rest.get(..count));
        let bytes = bytes.ok_or(BitcodeError::CUT_SHORT)?;
        self.position += 8 * count;
        self.align();
        Ok(bytes)
    }
}

#[derive(Default)]
pub struct Writer {
    bytes: Vec<u8>,
    /// The bits of the word that is not yet full, and their count.
    pending: (u64, u8),
}

impl Writer {
    /// Writes a value that fits its width of at most 32 bits.
    pub fn fixed(&mut self, value: u64, width: u8) {
        let (bits, count) = (self.pending.0 | value << self.pending.1, self.pending.1 + width);
        self.pending = if usize::from(count) >= WORD {
            self.bytes.extend(&bits.to_le_bytes()[..WORD / 8]);
            (bits >> WORD, count % 32)
        } else {
            (bits, count)
        };
    }

    pub fn variable(&mut self, mut value: u64, width: u8) {
        let more = 1 << (width - 1);
        while value >= more {
            self.fixed(value & (more - 1) | more, width);
            value >>= width - 1;
        }
        self.fixed(value, width);
    }

    pub fn copy(&mut self, bytes: &[u8], bits: Range<usize>) -> Result<()> {
        let mut reader = Reader::new(bytes, bits.start);
        while reader.position < bits.end {
            let width = u8::try_from(bits.end - reader.position).map_or(32, |rest| rest.min(32));
            self.fixed(reader.fixed(width)?, width);
        }
        Ok(())
    }

    pub fn align(&mut self) {
        self.fixed(0, (32 - self.pending.1) % 32);
    }

    pub fn aligned_bytes(&mut self, bytes: &[u8]) {
        self.align();
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(WORD / 8), 0);
    }

    /// Leaves a word for the length of what follows, and gives where that starts.
    pub fn open_length(&mut self) -> usize {
        self.aligned_bytes(&[0; WORD / 8]);
        self.bytes.len()
    }

    pub fn close_length(&mut self, start: usize) -> Result<()> {
        self.align();
        let words = u32::try_from((self.bytes.len() - start) / 4).map_err(|_| BitcodeError("a block is too long"))?;
        self.bytes[start - 4..start].copy_from_slice(&words.to_le_bytes());
        Ok(())
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        self.align();
        self.bytes
    }
}
