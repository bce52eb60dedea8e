//! The calls in which a work-item may wait for others.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::flow::Flow;
use crate::builtins::{self, Builtin, Signature};
use crate::llvm::{Function, Instruction, Module, Opcode, TypeKind, Value, ValueKind};
use crate::survey::address_space;

/// The calls of one function at which a work-item may wait.
///
/// A CPU driver runs the work-items in turn from one barrier to the next, on one stack frame. It gives each its own
/// copy of the values and slots that cross a barrier, and mends their declares, but not their value records.
#[derive(Default)]
pub struct Barriers<'m> {
    /// In order.
    pub points: Vec<usize>,
    definitions: FxHashMap<Value<'m>, usize>,
    /// Whether the parameters are the same for all work-items.
    is_in_kernel: bool,
}

impl<'m> Barriers<'m> {
    /// The first from `point` on.
    pub fn next(&self, point: usize) -> Option<usize> {
        self.points.get(self.points.partition_point(|&barrier| barrier < point)).copied()
    }

    /// Whether all work-items have the same value.
    pub fn is_uniform(&self, value: Value<'m>) -> bool {
        match value.kind() {
            ValueKind::Argument => self.is_in_kernel && value.ty().kind() != TypeKind::Pointer(address_space::PRIVATE),
            kind => !matches!(kind, ValueKind::Instruction(_)),
        }
    }

    /// Whether one may lie between the definition of a work-item's own value and `point`.
    pub fn may_lie_between(&self, flow: &Flow<'m>, value: Value<'m>, point: usize) -> bool {
        let parameter = (!self.is_uniform(value)).then_some(0);
        self.definitions.get(&value).copied().or(parameter).is_some_and(|start| {
            flow.block_at(start) != flow.block_at(point) || self.next(start).is_some_and(|next| next < point)
        })
    }
}

pub struct Synchronization<'m> {
    module: Module<'m>,
    functions: OnceCell<FxHashSet<Function<'m>>>,
    /// The functions that call through a pointer or run assembly, if that is known.
    pub indirect_callers: Option<FxHashSet<Function<'m>>>,
}

impl<'m> Synchronization<'m> {
    pub fn new(module: Module<'m>) -> Self {
        Self { module, functions: OnceCell::new(), indirect_callers: None }
    }

    /// The barriers and group functions that `function` calls, and its calls that may reach one.
    pub fn calls_in(&self, function: Function<'m>, flow: &Flow<'m>) -> Barriers<'m> {
        let functions = self.functions.get_or_init(|| {
            let is_indirect = |function: Function<'m>| match &self.indirect_callers {
                Some(callers) => callers.contains(&function),
                None => function.instructions().any(is_unknown_call),
            };
            let mut functions =
                self.module.functions().filter(|&function| is_source(function) || is_indirect(function)).collect();
            Function::add_callers(&mut functions);
            functions
        });
        if !functions.contains(&function) {
            return Barriers::default();
        }
        let may_wait = |&point: &usize| {
            let call = flow.instructions[point];
            is_unknown_call(call) || call.callee().is_some_and(|callee| functions.contains(&callee))
        };
        let reachable = flow.blocks.iter().filter(|block| block.rank.is_some());
        Barriers {
            points: reachable.flat_map(|block| block.points.clone()).filter(may_wait).collect(),
            definitions: flow.instructions.iter().map(|instruction| instruction.value()).zip(0..).collect(),
            is_in_kernel: function.is_kernel(),
        }
    }
}

fn is_source(function: Function<'_>) -> bool {
    let name = function.name();
    if name.strip_prefix(b"llvm.genx.").is_some_and(|rest| rest.windows(7).take(2).any(|word| word == b"barrier")) {
        return true;
    }
    if !function.global().is_declaration() || name.starts_with(b"__devicelib_") || name.starts_with(b"llvm.") {
        return false;
    }
    // Another module's function may hold a barrier, unless it touches no memory.
    builtins::lookup(&Signature::of(name)).map_or_else(|| !function.accesses_no_memory(), Builtin::synchronizes)
}

/// A call through a pointer, or of inline assembly.
fn is_unknown_call(instruction: Instruction<'_>) -> bool {
    instruction.opcode() == Opcode::Call && instruction.callee().is_none()
}
