//! A run of instructions.

use rspirv::spirv::Op;

use super::{Refusal, Result};
use crate::sanitize::MAX_WORDS;

/// A section grows by chunks of this many words. Doubling would copy it, and leave as much memory again unused.
const CHUNK: usize = 2048;
const SHORT: usize = 16;

#[derive(Default)]
pub struct Section {
    full: Vec<Vec<u32>>,
    last: Vec<u32>,
    /// The first instruction that was too long to add.
    too_long: Option<u32>,
}

impl Section {
    pub fn push(&mut self, op: Op, operands: &[u32]) {
        self.push_parts(op, operands, &[]);
    }

    #[inline]
    pub fn push_parts(&mut self, op: Op, head: &[u32], tail: &[u32]) {
        self.push_numbered(op as u32, head, tail);
    }

    /// Adds an instruction that rspirv's grammar may lack.
    #[inline]
    pub fn push_numbered(&mut self, op: u32, head: &[u32], tail: &[u32]) {
        match u16::try_from(1 + head.len() + tail.len()) {
            // A call of `memcpy` would take longer than these few words.
            Ok(length) if usize::from(length) <= SHORT.min(CHUNK - self.last.len()) => {
                self.last.push(u32::from(length) << 16 | op);
                head.iter().for_each(|&word| self.last.push(word));
                tail.iter().for_each(|&word| self.last.push(word));
            }
            Ok(length) => {
                self.extend(&[u32::from(length) << 16 | op]);
                self.extend(head);
                self.extend(tail);
            }
            Err(_) => self.too_long = self.too_long.or(Some(op)),
        }
    }

    #[inline]
    pub fn extend(&mut self, words: &[u32]) {
        if self.last.len() + words.len() <= CHUNK { self.last.extend_from_slice(words) } else { self.spill(words) }
    }

    #[cold]
    fn spill(&mut self, mut words: &[u32]) {
        while let Some((fitting, rest)) = words.split_at_checked(CHUNK - self.last.len()) {
            self.last.extend_from_slice(fitting);
            self.full.push(std::mem::replace(&mut self.last, Vec::with_capacity(CHUNK)));
            words = rest;
        }
        self.last.extend_from_slice(words);
    }

    pub fn len(&self) -> usize {
        self.full.len() * CHUNK + self.last.len()
    }

    pub fn patch(&mut self, position: usize, word: u32) {
        let chunk = self.full.get_mut(position / CHUNK).unwrap_or(&mut self.last);
        if let Some(slot) = chunk.get_mut(position % CHUNK) {
            *slot = word;
        }
    }

    /// Moves the content of `other` to the end of this section.
    pub fn append(&mut self, other: &mut Self) {
        other.full.drain(..).for_each(|chunk| self.extend(&chunk));
        self.extend(&other.last);
        other.last.clear();
        self.too_long = self.too_long.or(other.too_long.take());
    }

    pub fn check(&self) -> Result<()> {
        let Some(op) = self.too_long else { return Ok(()) };
        let name = Op::from_u32(op).map_or("instruction".into(), |op| format!("Op{op:?}"));
        Err(Refusal::limit(format!("an {name} would have more than {MAX_WORDS} words")))
    }

    pub fn into_chunks(self) -> impl Iterator<Item = Vec<u32>> {
        self.full.into_iter().chain([self.last])
    }
}
