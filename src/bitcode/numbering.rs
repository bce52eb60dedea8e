//! Follows the numbers by which records name types, values and metadata. Each record that defines one takes the next
//! number. A function continues the module's numbers, and gives them back at its end.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::codes::{block, constant, function, metadata, module, ty};
use super::stream::{Cursor, Entry, Record};
use super::{BitcodeError, Result};

/// The version of a module whose records start with a place in the string table.
const VERSION: u64 = 2;
/// The bit of a call's convention that says that fast-math flags follow.
const HAS_FLAGS: u64 = 1 << 17;

#[derive(Default)]
pub struct Numbering {
    pub types: Vec<Record>,
    /// The type of a pointer to a stack slot, unless the layout puts those in another address space.
    slot_type: Option<u64>,
    has_other_stack: bool,
    /// The types of the functions whose bodies are still to come.
    bodies: VecDeque<u64>,
    /// The type of the present function.
    pub signature: u64,
    pub first_parameter: u64,
    pub next_value: u64,
    pub next_node: u64,
    first_local_node: u64,
    /// The module's and the function's nodes of the kinds in [`metadata::READ`].
    nodes: [FxHashMap<u64, Record>; 2],
    pub is_in_function: bool,
}

impl Numbering {
    pub fn follow(&mut self, entry: Entry, cursor: &Cursor<'_>) -> Result<()> {
        let operands = &cursor.operands[..];
        match (cursor.block(), entry) {
            (_, Entry::Enter(block::FUNCTION)) => {
                self.signature = self.bodies.pop_front().ok_or(BitcodeError("a body belongs to no function"))?;
                (self.first_parameter, self.first_local_node) = (self.next_value, self.next_node);
                self.next_value += self.parameter_types().len() as u64;
                self.nodes[1] = FxHashMap::default();
                self.is_in_function = true;
            }
            (_, Entry::Leave(block::FUNCTION)) => {
                (self.next_value, self.next_node) = (self.first_parameter, self.first_local_node);
                self.is_in_function = false;
            }
            (Some(block::MODULE), Entry::Record(code)) => self.follow_module(code, operands)?,
            (Some(block::TYPES), Entry::Record(code)) if !matches!(code, ty::COUNT | ty::NAME) => {
                if (code, operands) == (ty::POINTER, &[0]) {
                    self.slot_type = Some(self.types.len() as u64);
                }
                self.types.push(Record { code, operands: operands.into() });
            }
            (Some(block::CONSTANTS), Entry::Record(code)) => self.next_value += u64::from(code != constant::SET_TYPE),
            (Some(block::METADATA), Entry::Record(code)) => self.follow_metadata(code, operands)?,
            (Some(block::FUNCTION), Entry::Record(code)) => {
                self.next_value += u64::from(self.gives_value(code, operands)?)
            }
            _ => {}
        }
        Ok(())
    }

    fn follow_module(&mut self, code: u64, operands: &[u64]) -> Result<()> {
        match (code, operands) {
            (module::VERSION, &[version]) if version != VERSION => return Err(BitcodeError("its format is unknown")),
            (module::LAYOUT, _) => {
                let names_space = |pair: &[u64]| pair[0] == b'A'.into() && pair[1] != b'0'.into();
                self.has_other_stack = operands.windows(2).any(names_space);
            }
            (module::FUNCTION, &[_, _, ty, _, 0, ..]) => self.bodies.push_back(ty),
            _ => {}
        }
        self.next_value += u64::from(module::SYMBOLS.contains(&code));
        Ok(())
    }

    fn follow_metadata(&mut self, code: u64, operands: &[u64]) -> Result<()> {
        if metadata::READ.contains(&code) {
            let record = Record { code, operands: operands.into() };
            self.nodes[usize::from(self.is_in_function)].insert(self.next_node, record);
        }
        let count = match (code, operands) {
            (metadata::STRINGS, &[count, ..]) => count,
            _ => u64::from(!metadata::UNNUMBERED.contains(&code)),
        };
        let next = self.next_node.checked_add(count).filter(|&next| u32::try_from(next).is_ok());
        self.next_node = next.ok_or(BitcodeError("it has too much metadata"))?;
        Ok(())
    }

    fn gives_value(&self, code: u64, operands: &[u64]) -> Result<bool> {
        let unknown = BitcodeError("it has an instruction of an unknown kind");
        if code == function::CALL {
            let (signature, _) = split_call(operands).ok_or(unknown)?;
            let result = self.ty(signature).and_then(|signature| self.ty(*signature.operands.get(1)?));
            return Ok(result.ok_or(unknown)?.code != ty::VOID);
        }
        let gives_value = function::WITH_VALUE.contains(&code);
        if gives_value || function::WITHOUT_VALUE.contains(&code) { Ok(gives_value) } else { Err(unknown) }
    }

    fn ty(&self, id: u64) -> Option<&Record> {
        self.types.get(usize::try_from(id).ok()?)
    }

    fn parameter_types(&self) -> &[u64] {
        self.ty(self.signature).and_then(|signature| signature.operands.get(2..)).unwrap_or_default()
    }

    /// The type of a value that is a parameter or a stack slot.
    pub fn type_of_base(&self, value: u64) -> Option<u64> {
        let index = usize::try_from(value.checked_sub(self.first_parameter)?).ok()?;
        self.parameter_types().get(index).copied().or(self.slot_type.filter(|_| !self.has_other_stack))
    }

    /// The operands of a node, if it has this code.
    pub fn node(&self, id: u64, code: u64) -> Option<&[u64]> {
        let node = self.nodes[usize::from(id >= self.first_local_node && self.is_in_function)].get(&id)?;
        (node.code == code).then_some(&node.operands)
    }

    /// An instruction names a value by how far back it lies, in 32 bits.
    pub fn value(&self, distance: u64) -> u64 {
        self.next_value.wrapping_sub(distance) & u64::from(u32::MAX)
    }
}

/// The type of the function that a call's record calls, and the operands from the callee on.
pub fn split_call(operands: &[u64]) -> Option<(u64, &[u64])> {
    let start = if operands.get(1)? & HAS_FLAGS == 0 { 2 } else { 3 };
    operands.get(start..)?.split_first().map(|(&signature, rest)| (signature, rest))
}
