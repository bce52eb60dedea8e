//! Where a variable, or a part of one, is to be found, and the bits that are there.

use std::ops::Range;

use gimli::constants::{DW_OP_deref, DW_OP_stack_value};
use gimli::{Encoding, EndianSlice, EvaluationResult, Expression, Format, LittleEndian, Value};

use super::lower::{Obstacle, lower};
use crate::conform::RunError;
use crate::conform::info::{Code, Operation};
use crate::conform::machine::{Memory, Scalar};

const ENCODING: Encoding = Encoding { address_size: 8, format: Format::Dwarf32, version: 5 };
pub const WHOLE: Range<u64> = 0..u64::MAX;

/// The value that a record names, as it was when the record was passed.
#[derive(Clone)]
pub struct Operand {
    pub bytes: Vec<u8>,
    pub width: u32,
}

/// What one record says. Memory is read only when the variable is looked at.
#[derive(Clone)]
pub struct Piece {
    /// The bits of the variable that it is about.
    pub bits: Range<u64>,
    /// `None` ends the location.
    pub operand: Option<Operand>,
    pub operations: Vec<Operation>,
    /// Whether the expression gives the address, and not the value.
    pub is_address: bool,
}

enum Content {
    Missing,
    Memory(u64),
    Bytes(Vec<u8>),
}

impl Piece {
    /// A whole variable that is in memory at this address, or else has this value.
    pub fn whole(number: u64, is_address: bool) -> Self {
        let operand = Some(Operand { bytes: number.to_le_bytes().to_vec(), width: 64 });
        Self { bits: WHOLE, operand, operations: Vec::new(), is_address }
    }

    fn content(&self, memory: &Memory) -> Result<Content, RunError> {
        let Some(operand) = &self.operand else { return Ok(Content::Missing) };
        let mut operations = self.operations.as_slice();
        let mut take_last = |code| {
            let is_last = operations.last().is_some_and(|last| last.code == code);
            is_last && operations.split_off_last().is_some()
        };
        take_last(Code::Fragment);
        // A value that ends in Deref is in memory, and may be wider than the word that Deref reads.
        let is_address =
            !take_last(Code::Dwarf(DW_OP_stack_value)) && (self.is_address || take_last(Code::Dwarf(DW_OP_deref)));
        let result = match operand.width {
            0..=64 => evaluate(operations, operand, memory)?,
            _ if operations.is_empty() && !is_address => return Ok(Content::Bytes(operand.bytes.clone())),
            // No debugger's stack has room for it.
            _ => None,
        };
        Ok(match result {
            Some(address) if is_address => Content::Memory(address),
            Some(value) => Content::Bytes(value.to_le_bytes().to_vec()),
            None => Content::Missing,
        })
    }
}

/// The top of the stack, unless the evaluation fails as it would in a debugger.
fn evaluate(operations: &[Operation], operand: &Operand, memory: &Memory) -> Result<Option<u64>, RunError> {
    let mut code = match lower(operations, Scalar::from_bytes(&operand.bytes, 64).low(), operand.width) {
        Ok(code) => code,
        Err(Obstacle::NoValue) => return Ok(None),
        Err(Obstacle::Unsupported(error)) => return Err(error),
    };
    code.push(DW_OP_stack_value.0);
    let mut evaluation = Expression(EndianSlice::new(&code, LittleEndian)).evaluation(ENCODING);
    let mut state = evaluation.evaluate();
    while let Ok(EvaluationResult::RequiresMemory { address, size, .. }) = state {
        let Ok(bytes) = memory.read(address, size.into()) else { return Ok(None) };
        state = evaluation.resume_with_memory(Value::Generic(Scalar::from_bytes(bytes, 64).low()));
    }
    if !matches!(state, Ok(EvaluationResult::Complete)) {
        return Ok(None);
    }
    Ok(match evaluation.as_result().first().map(|piece| &piece.location) {
        Some(gimli::Location::Value { value }) => value.to_u64(u64::MAX).ok(),
        _ => None,
    })
}

impl Content {
    fn bit(&self, index: u64, memory: &Memory) -> Option<bool> {
        let byte = match self {
            Self::Missing => None,
            Self::Memory(address) => memory.read(address.wrapping_add(index / 8), 1).ok()?.first(),
            Self::Bytes(bytes) => bytes.get(usize::try_from(index / 8).ok()?),
        };
        Some(byte? >> (index % 8) & 1 == 1)
    }
}

/// Some bits of a variable, if all are available. Each comes from the last piece that covers it.
pub fn read(pieces: &[Piece], offset: u64, width: u64, memory: &Memory) -> Result<Option<Scalar>, RunError> {
    let (Ok(width @ 1..=128), Some(end)) = (u32::try_from(width), offset.checked_add(width)) else { return Ok(None) };
    let mut bits = vec![None; width as usize];
    for piece in pieces.iter().filter(|piece| piece.bits.start < end && offset < piece.bits.end) {
        let content = piece.content(memory)?;
        for (index, bit) in (offset..end).zip(&mut bits).filter(|(index, _)| piece.bits.contains(index)) {
            *bit = content.bit(index - piece.bits.start, memory);
        }
    }
    let value = bits.into_iter().rev().try_fold(0, |value, bit| Some(value << 1 | u128::from(bit?)));
    Ok(value.map(|value| Scalar::new(value, width)))
}
