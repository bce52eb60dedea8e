//! Adding instructions, as rung 3 and homes do.

use std::ffi::CStr;

use inkwell::llvm_sys::{core, prelude::LLVMBuilderRef, prelude::LLVMValueRef};

use super::{Block, Instruction, IntPredicate, Module, Node, Opcode, Type, Value};

/// Inserts instructions, and folds those whose operands are all constant.
pub struct Builder<'m> {
    raw: LLVMBuilderRef,
    /// The instructions that the new ones lie between.
    previous: Option<Instruction<'m>>,
    next: Instruction<'m>,
    module: Module<'m>,
}

const NO_NAME: *const std::ffi::c_char = c"".as_ptr();

impl<'m> Builder<'m> {
    /// Inserts before `instruction`, and after the records that precede it.
    pub fn before(module: Module<'m>, instruction: Instruction<'m>, location: Option<Node<'m>>) -> Self {
        unsafe {
            let raw = core::LLVMCreateBuilderInContext(module.context());
            core::LLVMPositionBuilderBefore(raw, instruction.value().raw());
            core::LLVMSetCurrentDebugLocation2(raw, location.map_or(std::ptr::null_mut(), Node::raw));
            Self { raw, previous: instruction.previous(), next: instruction, module }
        }
    }

    /// Adds a stack slot at the very start of the entry block.
    pub fn slot(module: Module<'m>, entry: Block<'m>, ty: Type<'m>, name: &CStr) -> Option<Value<'m>> {
        let first = entry.instructions().next()?;
        let builder = Self::before(module, first, None);
        unsafe {
            core::LLVMPositionBuilderBeforeInstrAndDbgRecords(builder.raw, first.value().raw());
            core::LLVMSetCurrentDebugLocation2(builder.raw, std::ptr::null_mut());
            Value::from_raw(core::LLVMBuildAlloca(builder.raw, ty.raw(), name.as_ptr()))
        }
    }

    /// The instructions that it has added, from the last.
    pub fn added(&self) -> impl Iterator<Item = Instruction<'m>> {
        std::iter::successors(self.next.previous(), |last| last.previous())
            .take_while(|&added| Some(added) != self.previous)
    }

    pub fn module(&self) -> Module<'m> {
        self.module
    }

    fn built(raw: LLVMValueRef) -> Value<'m> {
        Value::present(raw)
    }

    pub fn binary(&self, opcode: Opcode, left: Value<'m>, right: Value<'m>) -> Value<'m> {
        Self::built(unsafe { core::LLVMBuildBinOp(self.raw, opcode.into(), left.raw(), right.raw(), NO_NAME) })
    }

    /// Gives `value` itself if it has that type already.
    pub fn cast(&self, opcode: Opcode, value: Value<'m>, to: Type<'m>) -> Value<'m> {
        Self::built(unsafe { core::LLVMBuildCast(self.raw, opcode.into(), value.raw(), to.raw(), NO_NAME) })
    }

    /// Truncates or zero-extends an integer.
    pub fn resize(&self, value: Value<'m>, to: Type<'m>) -> Value<'m> {
        Self::built(unsafe { core::LLVMBuildIntCast2(self.raw, value.raw(), to.raw(), 0, NO_NAME) })
    }

    pub fn compare(&self, predicate: IntPredicate, left: Value<'m>, right: Value<'m>) -> Value<'m> {
        Self::built(unsafe { core::LLVMBuildICmp(self.raw, predicate.into(), left.raw(), right.raw(), NO_NAME) })
    }

    pub fn select(&self, condition: Value<'m>, yes: Value<'m>, no: Value<'m>) -> Value<'m> {
        Self::built(unsafe { core::LLVMBuildSelect(self.raw, condition.raw(), yes.raw(), no.raw(), NO_NAME) })
    }

    /// Computes the address just past an alloca's memory.
    pub fn end_of(&self, alloca: Instruction<'m>) {
        let (Some(ty), mut one) = (alloca.element_type(), self.module.int(32, 1).raw()) else { return };
        unsafe { core::LLVMBuildGEP2(self.raw, ty.raw(), alloca.value().raw(), &raw mut one, 1, NO_NAME) };
    }

    /// A slot may be stored to as several types, so it is aligned for each.
    pub fn store(&self, value: Value<'m>, slot: Value<'m>, is_volatile: bool) {
        unsafe {
            let store = core::LLVMBuildStore(self.raw, value.raw(), slot.raw());
            core::LLVMSetVolatile(store, is_volatile.into());
            if slot.is_alloca() {
                core::LLVMSetAlignment(
                    slot.raw(),
                    core::LLVMGetAlignment(slot.raw()).max(core::LLVMGetAlignment(store)),
                );
            }
        }
    }

    pub fn load(&self, ty: Type<'m>, pointer: Value<'m>) -> Value<'m> {
        Self::built(unsafe { core::LLVMBuildLoad2(self.raw, ty.raw(), pointer.raw(), NO_NAME) })
    }

    pub fn volatile_load(&self, ty: Type<'m>, pointer: Value<'m>) -> Value<'m> {
        let load = self.load(ty, pointer);
        unsafe { core::LLVMSetVolatile(load.raw(), 1) };
        load
    }

    pub fn lane(&self, vector: Value<'m>, lane: u32) -> Value<'m> {
        let lane = self.module.int(32, lane.into());
        Self::built(unsafe { core::LLVMBuildExtractElement(self.raw, vector.raw(), lane.raw(), NO_NAME) })
    }

    /// A copy of an instruction, without its location, whose operands have gone through `map`.
    pub fn copy(&self, original: Instruction<'m>, map: impl Fn(Value<'m>) -> Value<'m>) -> Value<'m> {
        let copy = Self::built(unsafe { core::LLVMInstructionClone(original.value().raw()) });
        for (operand, index) in original.operands().zip(0..) {
            unsafe { core::LLVMSetOperand(copy.raw(), index, map(operand).raw()) };
        }
        unsafe { core::LLVMInsertIntoBuilder(self.raw, copy.raw()) };
        copy.as_instruction().into_iter().for_each(|copy| copy.set_location(None));
        copy
    }
}

impl Drop for Builder<'_> {
    fn drop(&mut self) {
        unsafe { core::LLVMDisposeBuilder(self.raw) }
    }
}
