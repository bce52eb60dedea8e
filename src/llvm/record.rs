//! Debug records, which sit before an instruction and say where a variable is from there on.

use std::ffi::c_void;
use std::iter;
use std::marker::PhantomData;
use std::mem::{ManuallyDrop, MaybeUninit};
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

/// A record that was taken out of the code. This is the only handle to it, and dropping it erases the record.
#[derive(Debug)]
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

/// # Safety
/// `record` is alive.
unsafe fn fields_of<'m>(record: NonNull<c_void>) -> RecordFields<'m> {
    let mut raw = MaybeUninit::uninit();
    let raw = unsafe {
        ffi::disan_record_fields(record.as_ptr(), raw.as_mut_ptr());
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

impl<'m> Record<'m> {
    pub fn fields(&self) -> RecordFields<'m> {
        unsafe { fields_of(self.0) }
    }

    /// A label has no expression, and stays as it is.
    pub fn set_expression(&self, expression: Node<'m>) {
        if self.fields().kind != RecordKind::Label && expression.kind() == Kind::Expression {
            unsafe { ffi::disan_record_set_expression(self.0.as_ptr(), expression.raw()) }
        }
    }

    pub fn set_location(&self, location: Node<'m>) {
        if location.kind() == Kind::Location {
            unsafe { ffi::disan_record_set_location(self.0.as_ptr(), location.raw()) }
        }
    }

    /// Makes it the last record before `instruction`.
    pub fn put_before(self, instruction: Instruction<'m>) {
        if instruction.block().is_some() {
            unsafe { ffi::disan_record_append(ManuallyDrop::new(self).0.as_ptr(), instruction.value().raw()) }
        }
    }
}

impl Drop for Record<'_> {
    fn drop(&mut self) {
        unsafe { ffi::disan_record_free(self.0.as_ptr()) }
    }
}

impl<'m> Instruction<'m> {
    fn first_record(self) -> Option<NonNull<c_void>> {
        NonNull::new(unsafe { ffi::disan_first_record(self.value().raw()) })
    }

    /// Goes through the records before this instruction. `visit` must not take any out.
    pub(super) fn for_each_record(self, mut visit: impl FnMut(RecordFields<'m>)) {
        let next = |record: &NonNull<c_void>| NonNull::new(unsafe { ffi::disan_next_record(record.as_ptr()) });
        iter::successors(self.first_record(), next).for_each(|record| visit(unsafe { fields_of(record) }));
    }

    /// What the records before this instruction say now, in order.
    pub fn records(self) -> std::vec::IntoIter<RecordFields<'m>> {
        let mut records = Vec::new();
        self.for_each_record(|fields| records.push(fields));
        records.into_iter()
    }

    /// Takes out all records before this instruction, in order.
    pub fn take_records(self) -> Vec<Record<'m>> {
        let take = |record: NonNull<c_void>| {
            unsafe { ffi::disan_record_detach(record.as_ptr()) };
            Record(record, PhantomData)
        };
        iter::from_fn(|| self.first_record().map(take)).collect()
    }

    /// Erases the records before this instruction that `keep` rejects.
    pub fn retain_records(self, mut keep: impl FnMut(&Record<'m>) -> bool) {
        self.take_records().into_iter().filter(|record| keep(record)).for_each(|record| record.put_before(self));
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
        let kinds = [variable.kind(), expression.kind(), location.kind()];
        assert_eq!(kinds, [Kind::LocalVariable, Kind::Expression, Kind::Location], "repair leaves no other record");
        let record =
            unsafe { ffi::disan_record_new(declare, operand.raw(), variable.raw(), expression.raw(), location.raw()) };
        NonNull::new(record).into_iter().for_each(|record| Record(record, PhantomData).put_before(self));
    }
}
