//! The calls in which a work-item may wait for others.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use crate::builtins::{self, Builtin, Signature};
use crate::llvm::{Block, Builder, Dominators, Function, Instruction, Module, Opcode, Value};

pub struct Synchronization<'m> {
    module: Module<'m>,
    functions: OnceCell<FxHashSet<Function<'m>>>,
    work_item_queries: OnceCell<FxHashSet<Value<'m>>>,
}

impl<'m> Synchronization<'m> {
    pub fn new(module: Module<'m>) -> Self {
        Self { module, functions: OnceCell::new(), work_item_queries: OnceCell::new() }
    }

    /// The barriers and group functions that `function` calls, and its calls that may reach one.
    pub fn calls_in(&self, function: Function<'m>, dominators: &Dominators<'m>) -> Vec<Instruction<'m>> {
        let functions = self.functions.get_or_init(|| {
            let mut functions = self.module.functions().filter(|&function| is_source(function)).collect();
            Function::add_callers(&mut functions);
            functions
        });
        if !functions.contains(&function) {
            return Vec::new();
        }
        let may_wait = |call: &Instruction<'m>| call.callee().is_some_and(|callee| functions.contains(&callee));
        function
            .blocks()
            .filter(|&block| dominators.is_reachable(block))
            .flat_map(Block::instructions)
            .filter(may_wait)
            .collect()
    }

    /// llvm-spirv wraps such a call in a `select`. After a barrier, the CPU driver shows the last work-item's value.
    pub fn is_work_item_query(&self, value: Value<'m>) -> bool {
        let is_query = |function: &Function<'m>| {
            function.global().is_declaration()
                && matches!(builtins::lookup(&Signature::of(function.name())), Some(Builtin::WorkItem { .. }))
        };
        let find =
            || self.module.functions().filter(is_query).flat_map(Function::calls).map(Instruction::value).collect();
        self.work_item_queries.get_or_init(find).contains(&value)
    }
}

/// Uses the address of each variable's memory after a barrier, to no effect. Gives the new instructions.
///
/// A CPU driver runs work-items in turn on one stack frame, and gives each its own copy only of what is used after a
/// barrier. Any other variable would there show the value of the last work-item.
pub fn keep_apart<'m>(
    module: Module<'m>,
    dominators: &Dominators<'m>,
    barrier: Instruction<'m>,
    memory: impl Iterator<Item = Value<'m>>,
) -> Vec<Instruction<'m>> {
    let Some(next) = barrier.next() else { return Vec::new() };
    let builder = Builder::before(module, next, None);
    let is_idle = |user: Instruction<'m>| {
        user.opcode() == Opcode::GetElementPtr && user.location().is_none() && user.value().users().next().is_none()
    };
    let mut seen = FxHashSet::default();
    for slot in memory.filter(|&slot| seen.insert(slot)).filter_map(Value::as_instruction) {
        if dominators.is_available(slot, next) && !slot.value().users().filter_map(Value::as_instruction).any(is_idle) {
            builder.end_of(slot);
        }
    }
    builder.added().collect()
}

fn is_source(function: Function<'_>) -> bool {
    let name = function.name();
    if !function.global().is_declaration() || name.starts_with(b"__devicelib_") || name.starts_with(b"llvm.") {
        return false;
    }
    // Another module's function may hold a barrier, unless it touches no memory.
    builtins::lookup(&Signature::of(name)).map_or_else(|| !function.accesses_no_memory(), Builtin::synchronizes)
}
