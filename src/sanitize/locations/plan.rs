//! What becomes of one record.

use smallvec::{SmallVec, smallvec};

use super::compute::Computation;
use crate::llvm::{Node, Value};

/// A record that the profile can say.
#[derive(Clone, Copy)]
pub struct Location<'m> {
    pub is_declare: bool,
    pub operand: Value<'m>,
    pub expression: Node<'m>,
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
    Compute(Box<Computation<'m>>),
    /// Rung 4, or a location that had ended in the input.
    End,
}

impl<'m> Plan<'m> {
    /// The values that must be defined wherever this plan is carried out.
    pub fn operands(&self) -> SmallVec<[Value<'m>; 2]> {
        match self {
            Self::Keep(location) => smallvec![location.operand],
            Self::Rewrite(locations) => locations.iter().map(|location| location.operand).collect(),
            Self::Compute(computation) => computation.inputs(),
            Self::Leave | Self::End => SmallVec::new(),
        }
    }

    /// The stack slot that a location lies in.
    pub fn memory(&self) -> Option<Value<'m>> {
        let location = match self {
            Self::Keep(location) => Some(location),
            Self::Rewrite(locations) => locations.first(),
            Self::Leave | Self::Compute(_) | Self::End => None,
        };
        location.map(|location| location.operand).filter(|operand| operand.is_alloca())
    }

    pub fn is_declare(&self) -> bool {
        match self {
            Self::Keep(location) => location.is_declare,
            Self::Rewrite(locations) => locations.iter().any(|location| location.is_declare),
            Self::Leave | Self::Compute(_) | Self::End => false,
        }
    }
}
