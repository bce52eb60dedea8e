//! Builds SPIR-V's types, constants and instructions. It knows no LLVM.
//!
//! It offers types that SPIR-V lacks, such as `i24`, so every value carries a [`Ty`] that says what it is and how it
//! is held.

pub mod arithmetic;
pub mod blocks;
mod casts;
pub mod constants;
mod flow;
pub mod functions;
pub mod memory;
#[cfg(test)]
mod tests;
pub mod types;
pub mod variables;
mod wide;

use rspirv::spirv::Op;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::builtins::Query;
use crate::spirv::section::Section;
use crate::spirv::writer::{Id, Writer};
use types::Ty;
use variables::Origin;

/// A value in the module that is being written.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Val {
    pub id: Id,
    pub ty: Ty,
}

/// What a module declares once, for all its functions.
#[derive(Default)]
pub struct Pool {
    pointer_bits: u32,
    /// The value of each integer constant.
    integers: FxHashMap<Id, u64>,
    /// The constants that are computed when the module is loaded.
    pub specialized: FxHashSet<Id>,
    pub variables: Vec<(Id, Origin)>,
    built_ins: FxHashMap<Query, Val>,
    helpers: functions::Helpers,
    /// Whether the function that is being written is ESIMD, which has a compiler, and so helpers, of its own.
    pub in_vector_compute: bool,
    /// Constant runs of one byte, by the byte and the length.
    runs: FxHashMap<(u64, u64), Val>,
}

/// A module under construction.
pub struct Output<'o> {
    pub writer: Writer<'o>,
    types: types::Table,
    pool: Pool,
}

impl<'o> Output<'o> {
    pub fn new(writer: Writer<'o>, pointer_bits: u32) -> Self {
        Self { writer, types: types::Table::default(), pool: Pool { pointer_bits, ..Pool::default() } }
    }

    pub fn onto<'b>(&'b mut self, sink: &'b mut Sink) -> Builder<'b, 'o> {
        Builder { writer: &mut self.writer, types: &mut self.types, pool: &mut self.pool, sink }
    }
}

/// Where a builder's instructions go. By default that is the body of a function.
#[derive(Default)]
pub struct Sink {
    is_initializer: bool,
    variables: Section,
    pub code: Section,
    /// The block that the code ends in.
    pub label: Id,
}

impl Sink {
    /// For a global variable's initializer, whose instructions become constants.
    pub fn initializer() -> Self {
        Self { is_initializer: true, ..Self::default() }
    }

    pub fn is_initializer(&self) -> bool {
        self.is_initializer
    }
}

pub struct Builder<'b, 'o> {
    pub writer: &'b mut Writer<'o>,
    pub types: &'b mut types::Table,
    pub pool: &'b mut Pool,
    pub sink: &'b mut Sink,
}

impl<'o> Builder<'_, 'o> {
    /// A builder for the same module and another sink.
    pub fn onto<'c>(&'c mut self, sink: &'c mut Sink) -> Builder<'c, 'o> {
        Builder { writer: self.writer, types: self.types, pool: self.pool, sink }
    }

    /// Adds an instruction that has a result.
    pub fn emit(&mut self, op: Op, ty: Ty, operands: &[u32]) -> Val {
        let (type_id, id) = (self.value_type_id(ty), self.writer.id());
        if self.sink.is_initializer && is_constant_op(op) {
            self.writer.globals.push_parts(Op::SpecConstantOp, &[type_id, id, op as u32], operands);
            self.pool.specialized.insert(id);
        } else {
            self.sink.code.push_parts(op, &[type_id, id], operands);
        }
        Val { id, ty }
    }

    /// Adds an instruction that has none.
    pub fn push(&mut self, op: Op, operands: &[u32]) {
        self.sink.code.push(op, operands);
    }
}

/// Whether `OpSpecConstantOp` takes it. Any other instruction goes into an initializer's code, which must stay empty.
fn is_constant_op(op: Op) -> bool {
    let runs = [
        (Op::AccessChain, Op::PtrAccessChain),
        (Op::InBoundsPtrAccessChain, Op::InBoundsPtrAccessChain),
        (Op::VectorShuffle, Op::VectorShuffle),
        (Op::CompositeExtract, Op::CompositeInsert),
        (Op::ConvertFToU, Op::ConvertPtrToU),
        (Op::ConvertUToPtr, Op::GenericCastToPtr),
        (Op::Bitcast, Op::FMod),
        (Op::LogicalEqual, Op::SLessThanEqual),
        (Op::ShiftRightLogical, Op::Not),
    ];
    runs.into_iter().any(|(first, last)| (first..=last).contains(&op))
}
