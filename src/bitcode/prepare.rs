//! Applies [`crate::declares`] to raw bitcode.

use super::Result;
use super::codes::{block, function, metadata};
use super::numbering::{Numbering, split_call};
use super::rewrite::{Edit, Fate, rewrite};
use super::stream::{Cursor, Entry, Record};
use crate::declares::Frame;

const ADDRESS_SPACE_CAST: u64 = 12;
/// What the record of an expression starts with: version 3, and not distinct.
const EXPRESSION_HEAD: u64 = 3 << 1;

/// As [`prepare`](crate::prepare()), for bitcode, which stays of its own version of LLVM.
///
/// Before LLVM 19 a declare is a call. Those are left as they are.
pub fn prepare(bytes: &[u8]) -> Result<Vec<u8>> {
    let (mut cursor, mut numbering, mut edits) = (Cursor::new(bytes)?, Numbering::default(), Vec::new());
    let (mut frame, mut declares) = (Frame::new([].into_iter()), Vec::new());
    while let Some(entry) = cursor.next()? {
        match (cursor.block(), entry, &cursor.operands[..]) {
            (Some(block::FUNCTION), Entry::Record(function::DECLARE), &[location, variable, expression, address]) => {
                declares.push(Declare { at: cursor.start, location, variable, expression, address });
            }
            (Some(block::FUNCTION), Entry::Record(code), operands) => note(&mut frame, &numbering, code, operands),
            (_, Entry::Leave(block::FUNCTION), _) => {
                let mut next_node = numbering.next_node;
                edits.extend(declares.drain(..).filter_map(|old| old.improve(&frame, &numbering, &mut next_node)));
            }
            _ => {}
        }
        numbering.follow(entry, &cursor)?;
        if entry == Entry::Enter(block::FUNCTION) {
            frame = Frame::new(numbering.first_parameter..numbering.next_value);
        }
    }
    rewrite(bytes, &edits)
}

/// An operand that lies ahead is followed by its type. So the records that matter here have exact lengths.
fn note(frame: &mut Frame<u64>, numbering: &Numbering, code: u64, operands: &[u64]) {
    let (result, value) = (numbering.next_value, |distance| numbering.value(distance));
    match (code, operands) {
        (function::ALLOCA, &[_, _, _, _]) => frame.add_slot(result),
        (function::CAST, &[operand, _, ADDRESS_SPACE_CAST]) => frame.add_cast(result, value(operand)),
        (function::STORE, &[address, stored, _, _]) => frame.add_store(value(address), value(stored)),
        (function::STORE, &[address, ..]) => frame.add_escape(value(address)),
        (function::CALL, _) if let Some((_, rest)) = split_call(operands) => {
            rest.iter().for_each(|&argument| frame.add_escape(value(argument)));
        }
        _ => {}
    }
}

/// A declare's place in the stream, and the numbers of its nodes.
struct Declare {
    at: usize,
    location: u64,
    variable: u64,
    expression: u64,
    address: u64,
}

impl Declare {
    /// The old nodes may have other users, so it gets two new ones. They take the numbers after all of the function's.
    fn improve(self, frame: &Frame<u64>, numbering: &Numbering, next_node: &mut u64) -> Option<Edit> {
        let &[old_type, old_address] = numbering.node(self.address, metadata::VALUE)? else { return None };
        let elements = numbering.node(self.expression, metadata::EXPRESSION)?.strip_prefix(&[EXPRESSION_HEAD])?;
        let (address, elements) = frame.improve(old_address, elements)?;
        let ty = if address == old_address { old_type } else { numbering.type_of_base(address)? };
        let before = vec![
            (block::METADATA, Record { code: metadata::EXPRESSION, operands: [&[EXPRESSION_HEAD], elements].concat() }),
            (block::METADATA, Record { code: metadata::VALUE, operands: vec![ty, address] }),
        ];
        let operands = vec![self.location, self.variable, *next_node, *next_node + 1];
        *next_node += 2;
        Some(Edit { at: self.at, before, fate: Fate::Replaced(Record { code: function::DECLARE, operands }) })
    }
}
