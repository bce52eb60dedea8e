//! Functions, their blocks and their dominator trees.

use std::iter;
use std::marker::PhantomData;

use inkwell::llvm_sys::{self, LLVMCallConv, core};
use rustc_hash::FxHashSet;

use super::{Global, Instruction, Kind, Node, Opcode, Type, Value, ValueKind, ffi};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Function<'m>(pub(super) Value<'m>);

pub(super) const KERNEL_CONVENTION: u32 = LLVMCallConv::LLVMSPIRKERNELCallConv as u32;

impl<'m> Function<'m> {
    pub fn value(self) -> Value<'m> {
        self.0
    }

    pub fn global(self) -> Global<'m> {
        Global(self.0)
    }

    pub fn name(self) -> &'m [u8] {
        self.0.name()
    }

    /// The number of its calling convention.
    pub fn convention(self) -> u32 {
        unsafe { core::LLVMGetFunctionCallConv(self.0.raw()) }
    }

    pub fn is_kernel(self) -> bool {
        self.convention() == KERNEL_CONVENTION
    }

    pub fn is_variadic(self) -> bool {
        unsafe { core::LLVMIsFunctionVarArg(self.global().value_type().raw()) != 0 }
    }

    pub fn result_type(self) -> Type<'m> {
        Type::present(unsafe { core::LLVMGetReturnType(self.global().value_type().raw()) })
    }

    pub fn parameters(self) -> impl Iterator<Item = Value<'m>> {
        let count = unsafe { core::LLVMCountParams(self.0.raw()) };
        (0..count).map(move |index| Value::present(unsafe { core::LLVMGetParam(self.0.raw(), index) }))
    }

    pub fn blocks(self) -> impl Iterator<Item = Block<'m>> {
        let first = Block::from_raw(unsafe { core::LLVMGetFirstBasicBlock(self.0.raw()) });
        iter::successors(first, |last| Block::from_raw(unsafe { core::LLVMGetNextBasicBlock(last.raw()) }))
    }

    /// The blocks that control can reach, in no particular order.
    pub fn reachable_blocks(self) -> Vec<Block<'m>> {
        let mut blocks: Vec<_> = self.blocks().take(1).collect();
        let mut seen: FxHashSet<_> = blocks.iter().copied().collect();
        let mut next = 0;
        while let Some(block) = blocks.get(next) {
            blocks.extend(block.successors().filter(|&successor| seen.insert(successor)));
            next += 1;
        }
        blocks
    }

    pub fn instructions(self) -> impl Iterator<Item = Instruction<'m>> {
        self.blocks().flat_map(Block::instructions)
    }

    /// The calls of this function, by its own name or by an alias.
    pub fn calls(self) -> impl Iterator<Item = Instruction<'m>> {
        let (mut users, mut aliases) = (self.0.users(), Vec::new());
        iter::from_fn(move || {
            loop {
                match users.next().map(|user| (user, user.kind())) {
                    Some((_, ValueKind::Instruction(call))) if call.callee() == Some(self) => return Some(call),
                    Some((alias, ValueKind::Alias(_))) => aliases.push(alias),
                    Some(_) => {}
                    None => users = aliases.pop()?.users(),
                }
            }
        })
    }

    /// Adds to `functions` every function that calls one of them, however indirectly.
    pub fn add_callers(functions: &mut FxHashSet<Self>) {
        let mut pending: Vec<_> = functions.iter().copied().collect();
        while let Some(function) = pending.pop() {
            let callers = function.calls().filter_map(|call| Some(call.block()?.function()));
            pending.extend(callers.filter(|&caller| functions.insert(caller)));
        }
    }

    /// Erases the instructions that `work` adds. Only they may use each other, and no handle to one may outlast it.
    pub fn with_temporary_code<T>(self, work: impl FnOnce() -> T) -> T {
        let mut own = self.instructions().collect::<Vec<_>>().into_iter().peekable();
        let result = work();
        let added: Vec<_> = self.instructions().filter(|instruction| own.next_if_eq(instruction).is_none()).collect();
        added.iter().for_each(|added| unsafe { ffi::disan_drop_operands(added.value().raw()) });
        added.iter().for_each(|added| unsafe { core::LLVMInstructionEraseFromParent(added.value().raw()) });
        result
    }

    pub fn subprogram(self) -> Option<Node<'m>> {
        self.0.attachment("dbg").filter(|node| node.kind() == Kind::Subprogram)
    }

    pub fn never_captures(self, parameter: u32) -> bool {
        let raw = self.0.raw();
        unsafe {
            parameter < core::LLVMCountParams(raw) && ffi::disan_is_not_captured(core::LLVMGetParam(raw, parameter))
        }
    }

    pub fn accesses_no_memory(self) -> bool {
        unsafe { ffi::disan_accesses_no_memory(self.0.raw()) }
    }

    pub fn only_reads_memory(self) -> bool {
        unsafe { ffi::disan_only_reads_memory(self.0.raw()) }
    }
}

handle!(
    /// A basic block.
    Block,
    llvm_sys::LLVMBasicBlock
);

impl<'m> Block<'m> {
    pub fn function(self) -> Function<'m> {
        Function(Value::present(unsafe { core::LLVMGetBasicBlockParent(self.raw()) }))
    }

    pub fn instructions(self) -> impl Iterator<Item = Instruction<'m>> {
        let first = Value::from_raw(unsafe { core::LLVMGetFirstInstruction(self.raw()) }).map(Instruction);
        iter::successors(first, |last| last.next())
    }

    pub fn phis(self) -> impl Iterator<Item = Instruction<'m>> {
        self.instructions().take_while(|instruction| instruction.opcode() == Opcode::Phi)
    }

    pub fn terminator(self) -> Option<Instruction<'m>> {
        Value::from_raw(unsafe { core::LLVMGetBasicBlockTerminator(self.raw()) }).map(Instruction)
    }

    /// The `llvm.loop` node of its branch.
    pub fn loop_hints(self) -> Option<Node<'m>> {
        self.terminator().filter(|end| end.has_attachments())?.value().attachment("llvm.loop")
    }

    /// For a conditional branch the true side comes first, and for a switch the default.
    pub fn successors(self) -> impl Iterator<Item = Self> + use<'m> {
        self.terminator().into_iter().flat_map(|terminator| {
            let raw = terminator.0.raw();
            (0..unsafe { core::LLVMGetNumSuccessors(raw) })
                .map(move |index| Self::present(unsafe { core::LLVMGetSuccessor(raw, index) }))
        })
    }

    pub fn predecessors(self) -> impl Iterator<Item = Self> {
        let value = Value::present(unsafe { core::LLVMBasicBlockAsValue(self.raw()) });
        value.users().filter_map(|user| user.as_instruction()?.block())
    }
}

/// The dominator tree of one function. Adding instructions keeps it valid.
pub struct Dominators<'m>(ffi::DominatorsRef, PhantomData<&'m ()>);

impl<'m> Dominators<'m> {
    /// `None` for a declaration.
    pub fn new(function: Function<'m>) -> Option<Self> {
        function.blocks().next()?;
        Some(Self(unsafe { ffi::disan_dominators_new(function.0.raw()) }, PhantomData))
    }

    /// Whether `definition` has its value on every path to the point just before `user`.
    pub fn is_available(&self, definition: Instruction<'m>, user: Instruction<'m>) -> bool {
        unsafe { ffi::disan_dominates(self.0, definition.0.raw(), user.0.raw()) }
    }

    pub fn dominates(&self, dominator: Block<'m>, block: Block<'m>) -> bool {
        unsafe { ffi::disan_block_dominates(self.0, dominator.raw(), block.raw()) }
    }

    pub fn is_reachable(&self, block: Block<'m>) -> bool {
        unsafe { ffi::disan_is_reachable(self.0, block.raw()) }
    }

    pub fn immediate_dominator(&self, block: Block<'m>) -> Option<Block<'m>> {
        Block::from_raw(unsafe { ffi::disan_immediate_dominator(self.0, block.raw()) })
    }
}

impl Drop for Dominators<'_> {
    fn drop(&mut self) {
        unsafe { ffi::disan_dominators_free(self.0) }
    }
}

/// The loops of one function, those with several entries included.
pub struct Cycles<'m>(ffi::CyclesRef, PhantomData<&'m ()>);

impl<'m> Cycles<'m> {
    /// Those of the function that has this block.
    pub fn around(block: Block<'m>) -> Self {
        Self(unsafe { ffi::disan_cycles_new(block.function().0.raw()) }, PhantomData)
    }

    pub fn contain(&self, block: Block<'m>) -> bool {
        unsafe { ffi::disan_is_in_cycle(self.0, block.raw()) }
    }
}

impl Drop for Cycles<'_> {
    fn drop(&mut self) {
        unsafe { ffi::disan_cycles_free(self.0) }
    }
}
