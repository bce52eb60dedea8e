//! A module's debug instructions, with their operands by name.

mod grammar;
mod operations;
mod position;
mod types;

use rspirv::spirv::Op;
use rustc_hash::FxHashMap;

pub use grammar::{Expects, Field, Kind, Operand, Quantity, Set, Table, Target};
pub use operations::{Code, Operation};
pub use position::{Marks, Position};
pub use types::Dimension;

use super::module::{Id, Instruction, Module};

/// The longest chain of types or scopes that is followed. A damaged module may have a cycle.
pub const LONGEST_CHAIN: usize = 4096;

pub struct Info<'m> {
    pub module: &'m Module,
    sets: FxHashMap<Id, Set>,
}

/// One debug instruction.
#[derive(Clone, Copy)]
pub struct Node<'m> {
    info: &'m Info<'m>,
    pub instruction: Instruction<'m>,
    pub id: Id,
    pub set: Set,
    pub kind: Kind,
    pub words: &'m [u32],
}

impl<'m> Info<'m> {
    pub fn new(module: &'m Module) -> Self {
        let set = |import: Instruction<'_>| Some((import.result?, Set::imported_as(&import.text(0))?));
        Self { module, sets: module.all(Op::ExtInstImport).filter_map(set).collect() }
    }

    /// The most expressive set that the module imports.
    pub fn richest_set(&self) -> Option<Set> {
        self.sets.values().copied().max()
    }

    pub fn set_imported_by(&self, import: Id) -> Option<Set> {
        self.sets.get(&import).copied()
    }

    pub fn decode(&self, instruction: Instruction<'m>) -> Option<Node<'_>> {
        let (import, number, words) = instruction.extended()?;
        let set = self.set_imported_by(import)?;
        Some(Node { info: self, instruction, id: instruction.result?, set, kind: Kind::numbered(number, set)?, words })
    }

    pub fn node(&self, id: Id) -> Option<Node<'_>> {
        self.decode(self.module.definition(id)?)
    }

    pub fn all(&self, kind: Kind) -> impl Iterator<Item = Node<'_>> {
        self.module
            .instructions()
            .filter_map(|instruction| self.decode(instruction))
            .filter(move |node| node.kind == kind)
    }
}

impl<'m> Node<'m> {
    /// The operands that it should have.
    pub fn layout(self) -> impl Iterator<Item = (Field, Operand)> + Clone {
        // The draft's DebugSource may have a text without a checksum, which would come before it.
        let lacks_checksum = self.kind == Kind::Source && self.words.len() <= 2;
        self.kind.operands().iter().copied().filter(move |(field, operand)| {
            operand.sets.contains(&self.set)
                && !(lacks_checksum && matches!(field, Field::ChecksumKind | Field::Checksum))
        })
    }

    /// The operands that it has, without any that it should not have.
    pub fn operands(self) -> impl Iterator<Item = (Field, Operand, u32)> {
        let repeated = self.layout().filter(|(_, operand)| operand.quantity == Quantity::Repeated).cycle();
        self.layout().chain(repeated).zip(self.words).map(|((field, operand), &word)| (field, operand, word))
    }

    pub fn words(self, wanted: Field) -> impl Iterator<Item = u32> {
        self.operands().filter(move |&(field, ..)| field == wanted).map(|(.., word)| word)
    }

    pub fn word(self, field: Field) -> Option<u32> {
        self.words.get(self.layout().position(|(other, _)| other == field)?).copied()
    }

    pub fn is_literal(self, operand: Operand) -> bool {
        !self.set.is_non_semantic() && matches!(operand.expects, Expects::Number(_))
    }

    /// An operand's value, whether it is a literal or names a constant.
    pub fn number_in(self, operand: Operand, word: u32) -> Option<u64> {
        if self.is_literal(operand) { Some(word.into()) } else { self.info.module.constant(word) }
    }

    pub fn number(self, field: Field) -> Option<u64> {
        let (_, operand) = self.layout().find(|&(other, _)| other == field)?;
        self.number_in(operand, self.word(field)?)
    }

    pub fn text(self, field: Field) -> Option<String> {
        self.info.module.string(self.word(field)?)
    }

    pub fn is_named(self, name: &str) -> bool {
        self.text(Field::Name).is_some_and(|own| own == name)
    }

    /// The debug instruction that an operand names, unless that is DebugInfoNone.
    pub fn child(self, field: Field) -> Option<Self> {
        self.info.node(self.word(field)?).filter(|node| node.kind != Kind::InfoNone)
    }

    pub fn children(self, field: Field) -> impl Iterator<Item = Self> {
        self.words(field).filter_map(|id| self.info.node(id))
    }

    /// Itself, what this operand names, what that one's names, and so on.
    pub fn chain(self, field: Field) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), move |node| node.child(field)).take(LONGEST_CHAIN)
    }

    /// What a DebugOperation says, if its code is known and its operands are numbers.
    pub fn operation(self) -> Option<Operation> {
        let mut numbers = self.operands().map(|(_, operand, word)| self.number_in(operand, word));
        let number = numbers.next().filter(|_| self.kind == Kind::Operation)??;
        Some(Operation { number, code: Code::numbered(number)?, operands: numbers.collect::<Option<_>>()? })
    }

    /// The operations of a DebugExpression, if all can be read.
    pub fn operations(self) -> Option<Vec<Operation>> {
        let operations = self.words.iter().map(|&id| self.info.node(id)?.operation());
        (self.kind == Kind::Expression).then(|| operations.collect())?
    }
}
