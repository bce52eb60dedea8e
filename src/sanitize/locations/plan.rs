//! What becomes of one record.

use smallvec::{SmallVec, smallvec};

use super::compute::Computation;
use crate::llvm::{Node, Value, ValueKind};

/// What may be added to the code for the sake of variables.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Means {
    /// Nothing: only records change.
    Records,
    /// Instructions that an optimizer takes out again.
    Instructions,
    /// The same, with stores that an optimizer must keep.
    Pinned,
}

/// A record that the profile can say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Location<'m> {
    pub is_declare: bool,
    pub operand: Value<'m>,
    pub expression: Node<'m>,
}

impl Location<'_> {
    /// Whether a driver needs no register for it: a constant, or the address of a slot or a global.
    pub fn lasts(self) -> bool {
        match self.operand.kind() {
            ValueKind::Argument => self.is_declare,
            ValueKind::Instruction(_) => self.operand.is_slot(),
            _ => true,
        }
    }
}

/// How a store to a home is made known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    DeclareHere,
    DeclareAtEntry,
    /// Another store has the declare.
    Declared,
    /// By a record that names the home, until the next.
    Record,
    /// By a record of the value, which [`Plan::Hold`] keeps in a register.
    Held,
}

#[derive(Clone)]
pub struct Store<'m> {
    pub source: Computation<'m>,
    pub home: usize,
    pub form: Form,
    /// Another home, which is given the address of this one.
    pub pointer: Option<usize>,
    /// What says the same without the home, to a driver that optimizes.
    pub record: Option<Location<'m>>,
    /// Whether such a driver shows the truth if a record names the stored value.
    pub is_true_when_optimized: bool,
}

impl<'m> Store<'m> {
    /// One that the input has no record for.
    pub fn plan(source: Computation<'m>, home: usize, form: Form) -> Plan<'m> {
        Plan::Store(Box::new(Self { source, home, form, pointer: None, record: None, is_true_when_optimized: true }))
    }
}

/// What becomes of a record.
#[derive(Clone)]
pub enum Plan<'m> {
    /// Rung 1. The expression is the record's own, without the address-space tag.
    Keep(Location<'m>),
    /// Rung 1, for a consumer that takes the record to the letter.
    Leave,
    /// Rung 2.
    Rewrite(Box<[Location<'m>]>),
    /// Rung 3.
    Compute(Computation<'m>),
    /// Rung 4, or a location that had ended in the input.
    End,
    /// One of the first three rungs, by way of a home.
    Store(Box<Store<'m>>),
    /// Reads a home, and names what it holds in a record.
    Resume { home: usize, holds_address: bool },
    /// Stores the value that was named last back to its home, so that it lives until here.
    Hold { home: usize },
    /// No stop can see it.
    Unseen,
}

impl<'m> Plan<'m> {
    /// The values that must be defined wherever this plan is carried out.
    pub fn operands(&self) -> SmallVec<[Value<'m>; 2]> {
        match self {
            Self::Keep(location) => smallvec![location.operand],
            Self::Rewrite(locations) => locations.iter().map(|location| location.operand).collect(),
            Self::Compute(computation) => computation.inputs(),
            Self::Store(store) => store.source.inputs(),
            Self::Leave | Self::End | Self::Resume { .. } | Self::Hold { .. } | Self::Unseen => SmallVec::new(),
        }
    }

    /// Its record, if it is one record.
    pub fn location(&self) -> Option<Location<'m>> {
        match self {
            Self::Keep(location) => Some(*location),
            Self::Rewrite(locations) if locations.len() == 1 => Some(locations[0]),
            _ => None,
        }
    }

    /// The stack slot that a location lies in.
    pub fn memory(&self) -> Option<Value<'m>> {
        self.location().map(|location| location.operand).filter(|operand| operand.is_slot())
    }

    pub fn is_declare(&self) -> bool {
        self.location().is_some_and(|location| location.is_declare)
    }
}
