//! One flat memory for all storage classes.

use std::ops::Range;

use super::RunError;

/// The address of the first buffer.
const BASE: u64 = 0x1000_0000;
const CAPACITY: usize = 16 << 20;
/// Allocations start at multiples of this and are this far apart, since a debugger reads whole words.
const GAP: usize = 16;
/// What undefined bytes hold, so that none passes for a right zero.
pub const GARBAGE: u8 = 0xCD;

#[derive(Default)]
pub struct Memory(Vec<u8>);

impl Memory {
    pub fn allocate(&mut self, content: &[u8]) -> Result<u64, RunError> {
        let start = self.0.len();
        let end = (start + content.len()).next_multiple_of(GAP) + GAP;
        if end > CAPACITY {
            return Err(RunError::Limit);
        }
        self.0.extend(content);
        self.0.resize(end, GARBAGE);
        Ok(BASE + start as u64)
    }

    pub fn used(&self) -> usize {
        self.0.len()
    }

    /// Frees what was allocated since [`used`](Self::used) gave this.
    pub fn free_from(&mut self, used: usize) {
        self.0.truncate(used);
    }

    fn range(&self, address: u64, size: usize) -> Result<Range<usize>, RunError> {
        let start = address.checked_sub(BASE).and_then(|start| usize::try_from(start).ok());
        let range = start.and_then(|start| Some(start..start.checked_add(size)?));
        range.filter(|range| range.end <= self.0.len()).ok_or(RunError::Fault(address))
    }

    pub fn read(&self, address: u64, size: usize) -> Result<&[u8], RunError> {
        Ok(&self.0[self.range(address, size)?])
    }

    pub fn write(&mut self, address: u64, bytes: &[u8]) -> Result<(), RunError> {
        let range = self.range(address, bytes.len())?;
        self.0[range].copy_from_slice(bytes);
        Ok(())
    }
}
