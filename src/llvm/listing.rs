//! Copies of a function's records, which hold without them and take a third of their memory.

use super::{Function, Instruction, Kind, Node, RecordFields, RecordKind, Value, ffi};

/// What a record says, but for the fields of assignment tracking.
#[derive(Clone)]
pub struct Listed<'m> {
    /// The instruction that follows.
    pub before: Instruction<'m>,
    pub kind: RecordKind,
    /// The variable or the label.
    pub subject: Option<Node<'m>>,
    pub operands: Operands<'m>,
    pub expression: Option<Node<'m>>,
    pub location: Option<Node<'m>>,
}

#[derive(Clone)]
pub enum Operands<'m> {
    /// `None` if the record names nothing.
    One(Option<Value<'m>>),
    /// An argument list.
    List(Box<[Value<'m>]>),
}

impl<'m> Operands<'m> {
    fn of(operand: Option<Node<'m>>) -> Option<Self> {
        let operand = operand?;
        if let Some(value) = operand.value() {
            return Some(Self::One(Some(value)));
        }
        let list = Some(operand).filter(|list| list.kind() == Kind::ArgList)?;
        list.operands().map(|node| node?.value()).collect::<Option<_>>().map(Self::List)
    }

    pub fn values(&self) -> &[Value<'m>] {
        match self {
            Self::One(value) => value.as_slice(),
            Self::List(values) => values,
        }
    }

    /// Changes each that is `old`.
    pub fn replace(&mut self, old: Value<'m>, new: Value<'m>) {
        let values = match self {
            Self::One(value) => value.as_mut_slice(),
            Self::List(values) => &mut values[..],
        };
        values.iter_mut().filter(|value| **value == old).for_each(|value| *value = new);
    }
}

impl<'m> Function<'m> {
    /// In the order of the code.
    pub fn list_records(self) -> Vec<Listed<'m>> {
        let mut listed = Vec::new();
        for before in self.instructions() {
            before.for_each_record(|RecordFields { kind, subject, operand, expression, location, .. }| {
                let operands = Operands::of(operand).unwrap_or(Operands::One(None));
                listed.push(Listed { before, kind, subject, operands, expression, location });
            });
        }
        listed
    }

    /// Frees the records, and the nodes by which they name instructions. No handle to such a node may be in use.
    pub(super) unsafe fn free_records(self) {
        unsafe { ffi::disan_free_records(self.value().raw()) }
    }
}
