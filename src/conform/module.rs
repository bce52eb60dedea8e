//! Reads a module as words. It asks the grammar only where results are, so unknown extensions do not stop it.

use std::ops::Range;
use std::sync::LazyLock;

use rspirv::grammar::{INSTRUCTION_TABLE, OperandKind};
use rspirv::spirv::{MAGIC_NUMBER, Op};
use rustc_hash::FxHashMap;

const HEADER_WORDS: usize = 5;

pub(super) type Id = u32;

/// Why a file is not a whole SPIR-V module.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The magic number is missing.
    #[error("this is not a SPIR-V module")]
    NotSpirv,
    /// The file ends too early. This says where.
    #[error("the SPIR-V module is cut short: it ends {0}")]
    Truncated(&'static str),
    /// An instruction cannot be what it says.
    #[error("the SPIR-V module is damaged: the instruction at byte {offset} {fault}")]
    Damaged {
        /// Where the instruction starts.
        offset: usize,
        /// What is wrong with it.
        fault: &'static str,
    },
}

/// A SPIR-V module from any producer.
#[derive(Clone, Debug)]
pub struct Module {
    words: Vec<u32>,
    entries: Vec<Entry>,
    definitions: FxHashMap<Id, usize>,
}

#[derive(Clone, Debug)]
struct Entry {
    opcode: Option<Op>,
    result_type: Option<Id>,
    result: Option<Id>,
    operands: Range<usize>,
}

/// One instruction of a module.
#[derive(Clone, Copy)]
pub(super) struct Instruction<'m> {
    /// Its place among the module's instructions.
    pub index: usize,
    /// `None` if the grammar lacks it.
    pub opcode: Option<Op>,
    pub result_type: Option<Id>,
    pub result: Option<Id>,
    /// The words after the result.
    pub operands: &'m [u32],
}

/// For each opcode, whether it has a result type and whether it has a result.
static RESULTS: LazyLock<FxHashMap<Op, (bool, bool)>> = LazyLock::new(|| {
    let row = |grammar: &rspirv::grammar::Instruction<'_>| {
        let has = |kind| grammar.operands.iter().any(|operand| operand.kind == kind);
        (grammar.opcode, (has(OperandKind::IdResultType), has(OperandKind::IdResult)))
    };
    INSTRUCTION_TABLE.iter().map(row).collect()
});

impl Module {
    /// Reads a module in either byte order.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        let (chunks, rest) = bytes.as_chunks();
        let orders: [fn([u8; 4]) -> u32; 2] = [u32::from_le_bytes, u32::from_be_bytes];
        let order = orders.into_iter().find(|order| chunks.first().is_some_and(|&word| order(word) == MAGIC_NUMBER));
        let words: Vec<_> = chunks.iter().copied().map(order.ok_or(ReadError::NotSpirv)?).collect();
        if words.len() < HEADER_WORDS {
            return Err(ReadError::Truncated("inside its header"));
        }
        if !rest.is_empty() {
            return Err(ReadError::Truncated("inside a word"));
        }
        let mut module = Self { words, entries: Vec::new(), definitions: FxHashMap::default() };
        let mut start = HEADER_WORDS;
        while start < module.words.len() {
            start = module.read_instruction(start)?;
        }
        module.check_is_whole()?;
        Ok(module)
    }

    /// Gives the start of the next instruction.
    fn read_instruction(&mut self, start: usize) -> Result<usize, ReadError> {
        let damaged = |fault| ReadError::Damaged { offset: start * 4, fault };
        let end = start + (self.words[start] >> 16) as usize;
        if end == start {
            return Err(damaged("has a length of zero"));
        }
        let words = self.words.get(start + 1..end).ok_or(ReadError::Truncated("inside an instruction"))?;
        let opcode = Op::from_u32(self.words[start] & 0xFFFF);
        let (has_type, has_result) = match opcode.and_then(|opcode| RESULTS.get(&opcode)) {
            Some(&known) => known,
            None => self.guess_results(words),
        };
        let mut rest = words.iter().copied();
        let mut take = |present: bool| present.then(|| rest.next().ok_or(damaged("lacks its result"))).transpose();
        let (result_type, result) = (take(has_type)?, take(has_result)?);
        let entry = Entry { opcode, result_type, result, operands: end - rest.len()..end };
        if is_extended(opcode) && entry.operands.len() < 2 {
            return Err(damaged("lacks its set or its number"));
        }
        if let Some(id) = result {
            // A guess gives way to a real definition.
            if self.opcode_of(id).is_some() {
                return Err(damaged("defines an id for the second time"));
            }
            self.definitions.insert(id, self.entries.len());
        }
        self.entries.push(entry);
        Ok(end)
    }

    /// An unknown instruction is taken to define the first of its first two operands that is still undefined.
    fn guess_results(&self, words: &[u32]) -> (bool, bool) {
        let fresh = words.iter().take(2).position(|id| !self.definitions.contains_key(id));
        (fresh == Some(1), fresh.is_some())
    }

    fn check_is_whole(&self) -> Result<(), ReadError> {
        let last = |opcode| self.entries.iter().rposition(|entry| entry.opcode == Some(opcode));
        let lacks_function =
            |entry: Instruction<'_>| entry.operands.get(1).is_none_or(|&id| self.definition(id).is_none());
        if last(Op::MemoryModel).is_none() {
            Err(ReadError::Truncated("before its OpMemoryModel"))
        } else if last(Op::Function) > last(Op::FunctionEnd) {
            Err(ReadError::Truncated("inside a function"))
        } else if self.all(Op::EntryPoint).any(lacks_function) {
            Err(ReadError::Truncated("without the function of an entry point"))
        } else {
            Ok(())
        }
    }

    /// The header's version word.
    pub(super) fn version(&self) -> u32 {
        self.words[1]
    }

    /// The number of the tool that wrote it.
    pub(super) fn generator(&self) -> u32 {
        self.words[2] >> 16
    }

    pub(super) fn at(&self, index: usize) -> Option<Instruction<'_>> {
        let Entry { opcode, result_type, result, operands } = self.entries.get(index)?.clone();
        Some(Instruction { index, opcode, result_type, result, operands: &self.words[operands] })
    }

    pub(super) fn starting_at(&self, index: usize) -> impl DoubleEndedIterator<Item = Instruction<'_>> {
        (index..self.entries.len()).filter_map(|index| self.at(index))
    }

    pub(super) fn instructions(&self) -> impl DoubleEndedIterator<Item = Instruction<'_>> {
        self.starting_at(0)
    }

    pub(super) fn all(&self, opcode: Op) -> impl Iterator<Item = Instruction<'_>> {
        self.instructions().filter(move |instruction| instruction.opcode == Some(opcode))
    }

    pub(super) fn definition(&self, id: Id) -> Option<Instruction<'_>> {
        self.at(*self.definitions.get(&id)?)
    }

    pub(super) fn opcode_of(&self, id: Id) -> Option<Op> {
        self.definition(id)?.opcode
    }

    /// The text of an `OpString`.
    pub(super) fn string(&self, id: Id) -> Option<String> {
        self.definition(id).filter(|string| string.opcode == Some(Op::String)).map(|string| string.text(0))
    }

    /// The width of a value whose type is an integer.
    pub(super) fn integer_width(&self, value: Id) -> Option<u32> {
        let ty = self.definition(self.definition(value)?.result_type?)?;
        ty.operands.first().copied().filter(|_| ty.opcode == Some(Op::TypeInt))
    }

    /// The low 64 bits of a scalar constant.
    pub(super) fn constant(&self, id: Id) -> Option<u64> {
        let constant = self.definition(id)?;
        let word = |index| constant.operands.get(index).copied().map(u64::from);
        match constant.opcode? {
            Op::Constant | Op::SpecConstant => Some(word(0)? | word(1).unwrap_or(0) << 32),
            Op::ConstantNull | Op::ConstantFalse => Some(0),
            Op::ConstantTrue => Some(1),
            _ => None,
        }
    }

    /// The cases of an `OpSwitch`, each as its literal's words and its label.
    pub(super) fn switch_cases<'m>(&self, switch: Instruction<'m>) -> impl Iterator<Item = (&'m [u32], Id)> + use<'m> {
        let width = switch.operands.first().and_then(|&selector| self.integer_width(selector)).unwrap_or(32);
        let cases = switch.operands.get(2..).unwrap_or_default().chunks_exact(width.div_ceil(32) as usize + 1);
        cases.filter_map(<[u32]>::split_last).map(|(&label, literal)| (literal, label))
    }
}

fn is_extended(opcode: Option<Op>) -> bool {
    matches!(opcode, Some(Op::ExtInst | Op::ExtInstWithForwardRefsKHR))
}

impl<'m> Instruction<'m> {
    /// The literal string that starts at this operand.
    pub fn text(&self, operand: usize) -> String {
        let bytes = self.operands.iter().skip(operand).flat_map(|word| word.to_le_bytes());
        String::from_utf8_lossy(&bytes.take_while(|&byte| byte != 0).collect::<Vec<_>>()).into_owned()
    }

    /// The set, number and operands of an extended instruction.
    pub fn extended(&self) -> Option<(Id, u32, &'m [u32])> {
        match self.operands {
            [set, number, operands @ ..] if is_extended(self.opcode) => Some((*set, *number, operands)),
            _ => None,
        }
    }

    pub fn ends_block(&self) -> bool {
        self.opcode.is_some_and(rspirv::grammar::reflect::is_block_terminator)
    }

    pub fn name(&self) -> String {
        self.opcode.map_or_else(|| "an unknown instruction".into(), |opcode| format!("Op{opcode:?}"))
    }
}
