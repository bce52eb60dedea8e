//! The calls in which a work-item may wait for others.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use crate::builtins::{self, Signature};
use crate::llvm::{Function, Instruction, Module, Opcode};

pub struct Synchronization<'m> {
    module: Module<'m>,
    functions: OnceCell<FxHashSet<Function<'m>>>,
}

impl<'m> Synchronization<'m> {
    pub fn new(module: Module<'m>) -> Self {
        Self { module, functions: OnceCell::new() }
    }

    /// The barriers and group functions that `function` calls, and its calls that may reach one.
    pub fn calls_in(&self, function: Function<'m>) -> Vec<Instruction<'m>> {
        let functions = self.functions.get_or_init(|| {
            let mut functions = self.module.functions().filter(|&function| is_source(function)).collect();
            Function::add_callers(&mut functions);
            functions
        });
        let may_wait = |call: &Instruction<'m>| call.callee().is_none_or(|callee| functions.contains(&callee));
        function.instructions().filter(|instruction| instruction.opcode() == Opcode::Call).filter(may_wait).collect()
    }
}

fn is_source(function: Function<'_>) -> bool {
    let name = function.name();
    if !function.global().is_declaration() || name.starts_with(b"__devicelib_") {
        return false;
    }
    if name.starts_with(b"llvm.") {
        return false;
    }
    // Another module's function may hold a barrier, unless it touches no memory.
    builtins::lookup(&Signature::of(name))
        .map_or_else(|| !function.accesses_no_memory(), builtins::Builtin::synchronizes)
}
