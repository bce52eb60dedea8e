//! Debug records, which sit before an instruction and say where a variable is from there on.

use std::ffi::c_void;
use std::iter;
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ptr::NonNull;

use super::{Instruction, Kind, Node, Value, ffi};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(u32)]
#[allow(dead_code, reason = "the shim constructs them")]
pub enum RecordKind {
    Value,
    Declare,
    Assign,
    DeclareValue,
    Label,
}

/// A record in its place. Unlike other handles it cannot be copied, because it can be erased.
#[derive(PartialEq, Eq, Debug)]
pub struct Record<'m>(NonNull<c_void>, PhantomData<&'m ()>);

/// What a record says. In broken debug info, any node can be missing or of the wrong kind.
#[derive(Clone, Copy, Debug)]
pub struct RecordFields<'m> {
    pub kind: RecordKind,
    /// The variable or the label.
    pub subject: Option<Node<'m>>,
    /// A value, an argument list, or an empty tuple for "nothing".
    pub operand: Option<Node<'m>>,
    pub expression: Option<Node<'m>>,
    pub location: Option<Node<'m>>,
    /// The last three belong to [`RecordKind::Assign`].
    pub address: Option<Node<'m>>,
    pub address_expression: Option<Node<'m>>,
    pub assign_id: Option<Node<'m>>,
}

impl<'m> Record<'m> {
    fn from_raw(raw: ffi::RecordRef) -> Option<Self> {
        NonNull::new(raw).map(|raw| Self(raw, PhantomData))
    }

    pub fn fields(&self) -> RecordFields<'m> {
        let mut raw = MaybeUninit::uninit();
        let raw = unsafe {
            ffi::disan_record_fields(self.0.as_ptr(), raw.as_mut_ptr());
            raw.assume_init()
        };
        RecordFields {
            kind: raw.kind,
            subject: Node::from_raw(raw.subject),
            operand: Node::from_raw(raw.operand),
            expression: Node::from_raw(raw.expression),
            location: Node::from_raw(raw.location),
            address: Node::from_raw(raw.address),
            address_expression: Node::from_raw(raw.address_expression),
            assign_id: Node::from_raw(raw.assign_id),
        }
    }

    /// Must not be called on a label.
    pub fn set_expression(&self, expression: Node<'m>) {
        debug_assert!(self.fields().kind != RecordKind::Label && expression.kind() == Kind::Expression);
        unsafe { ffi::disan_record_set_expression(self.0.as_ptr(), expression.raw()) }
    }

    pub fn set_location(&self, location: Node<'m>) {
        unsafe { ffi::disan_record_set_location(self.0.as_ptr(), location.raw()) }
    }

    /// Makes it the last record before `instruction`.
    pub fn move_before(&self, instruction: Instruction<'m>) {
        unsafe {
            ffi::disan_record_detach(self.0.as_ptr());
            ffi::disan_record_append(self.0.as_ptr(), instruction.value().raw());
        }
    }

    pub fn erase(self) {
        unsafe {
            ffi::disan_record_detach(self.0.as_ptr());
            ffi::disan_record_free(self.0.as_ptr());
        }
    }
}

impl<'m> Instruction<'m> {
    /// The records before this instruction, in order. The one just yielded may be erased.
    pub fn records(self) -> impl Iterator<Item = Record<'m>> {
        let first = self.value().as_instruction().map(|_| unsafe { ffi::disan_first_record(self.value().raw()) });
        let mut next = first.and_then(Record::from_raw);
        iter::from_fn(move || {
            let record = next.take()?;
            next = Record::from_raw(unsafe { ffi::disan_next_record(record.0.as_ptr()) });
            Some(record)
        })
    }

    /// Adds a declare or value record as the last one before this instruction.
    pub fn add_record(
        self,
        declare: bool,
        operand: Value<'m>,
        variable: Node<'m>,
        expression: Node<'m>,
        location: Node<'m>,
    ) {
        debug_assert_eq!(
            [variable.kind(), expression.kind(), location.kind()],
            [Kind::LocalVariable, Kind::Expression, Kind::Location]
        );
        unsafe {
            let record =
                ffi::disan_record_new(declare, operand.raw(), variable.raw(), expression.raw(), location.raw());
            ffi::disan_record_append(record, self.value().raw());
        }
    }
}
