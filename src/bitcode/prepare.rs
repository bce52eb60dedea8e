//! Applies [`crate::declares`] to raw bitcode.

use super::Result;
use super::codes::{block, function, metadata};
use super::numbering::{Numbering, split_call};
use super::rewrite::{Edit, Fate, rewrite};
use super::stream::{Cursor, Entry, Record};
use crate::declares::{Frame, lasting_scope};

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
    /// The old nodes may have other users, so it gets new ones. They take the numbers after all of the function's.
    fn improve(self, frame: &Frame<u64>, numbering: &Numbering, next_node: &mut u64) -> Option<Edit> {
        let &[old_type, old_address] = numbering.node(self.address, metadata::VALUE)? else { return None };
        let old_elements = numbering.node(self.expression, metadata::EXPRESSION)?.strip_prefix(&[EXPRESSION_HEAD])?;
        let ((address, elements), scope) = (frame.improve(old_address, old_elements), self.lasting_scope(numbering));
        if (address, elements, scope) == (old_address, old_elements, None) {
            return None;
        }
        let ty = if address == old_address { old_type } else { numbering.type_of_base(address)? };
        let mut before = Vec::new();
        let mut add = |code, operands| {
            before.push((block::METADATA, Record { code, operands }));
            *next_node += 1;
            *next_node - 1
        };
        let operands = vec![
            scope.map_or(self.location, |scope| add(metadata::LOCATION, vec![0, 0, 0, scope, 0])),
            self.variable,
            add(metadata::EXPRESSION, [&[EXPRESSION_HEAD], elements].concat()),
            add(metadata::VALUE, vec![ty, address]),
        ];
        Some(Edit { at: self.at, before, fate: Fate::Replaced(Record { code: function::DECLARE, operands }) })
    }

    /// A location is whether it is distinct, its line, column and scope, and the call that it was inlined at. Where a
    /// node may be missing, 0 says so and the numbers start at 1.
    fn lasting_scope(&self, numbering: &Numbering) -> Option<u64> {
        let &[_, _, _, scope, 0, ..] = numbering.node(self.location, metadata::LOCATION)? else { return None };
        lasting_scope(scope, |scope| numbering.node(scope, metadata::FILE_CHANGE)?.get(1)?.checked_sub(1))
    }
}
