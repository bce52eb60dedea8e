//! LLVM's atomic instructions and fences.

use rspirv::spirv::{MemorySemantics, Op, Scope};

use super::Lowering;
use crate::llvm::{AtomicOp, AtomicOrdering, Instruction};
use crate::spirv::build::Val;
use crate::spirv::build::types::Ty;
use crate::spirv::library::atomics::{SHARED_MEMORY, semantics};
use crate::spirv::library::mismatch;
use crate::spirv::{Refusal, Result, library};

impl<'m> Lowering<'m, '_, '_> {
    /// The scope of an LLVM instruction, and the semantics of one of its orderings.
    fn synchronization(
        &mut self,
        instruction: Instruction<'m>,
        ordering: Option<AtomicOrdering>,
        memory: MemorySemantics,
    ) -> [Val; 2] {
        let scope = match instruction.sync_scope() {
            b"singlethread" | b"work_item" => Scope::Invocation,
            b"subgroup" | b"sub_group" => Scope::Subgroup,
            b"workgroup" | b"work_group" => Scope::Workgroup,
            b"device" => Scope::Device,
            _ => Scope::CrossDevice,
        };
        let order = match ordering {
            Some(AtomicOrdering::Acquire) => MemorySemantics::ACQUIRE,
            Some(AtomicOrdering::Release) => MemorySemantics::RELEASE,
            Some(AtomicOrdering::AcquireRelease) => MemorySemantics::ACQUIRE_RELEASE,
            Some(AtomicOrdering::SequentiallyConsistent) => MemorySemantics::SEQUENTIALLY_CONSISTENT,
            _ => MemorySemantics::RELAXED,
        };
        [self.build.word(scope as u32), self.build.word(semantics(order, memory))]
    }

    pub(super) fn fence(&mut self, fence: Instruction<'m>) -> Result<()> {
        let operands = self.synchronization(fence, fence.ordering(), SHARED_MEMORY);
        self.build.push(Op::MemoryBarrier, &operands.map(|operand| operand.id));
        Ok(())
    }

    /// An atomic instruction of LLVM's on a `ty`. SPIR-V's take no pointers as values, so those go as integers.
    fn atomic_instruction(
        &mut self,
        instruction: Instruction<'m>,
        op: Op,
        ty: Ty,
        pointer: Val,
        values: &[Val],
    ) -> Result<Option<Val>> {
        let memory = library::atomics::memory_of(&mut self.build, pointer);
        let mut operands = self.synchronization(instruction, instruction.ordering(), memory).to_vec();
        if let Some(ordering) = instruction.failure_ordering() {
            operands.push(self.synchronization(instruction, Some(ordering), memory)[1]);
        }
        values.iter().for_each(|&value| operands.push(self.build.address_of(value)));
        if self.build.types.storage_class(ty).is_none() {
            return library::atomics::access(&mut self.build, op, ty, pointer, &operands);
        }
        let size = self.build.size_type();
        Ok(library::atomics::access(&mut self.build, op, size, pointer, &operands)?
            .map(|address| self.build.emit(Op::ConvertUToPtr, ty, &[address.id])))
    }

    pub(super) fn atomic_load(&mut self, load: Instruction<'m>, pointer: Val, ty: Ty) -> Result<Val> {
        self.atomic_instruction(load, Op::AtomicLoad, ty, pointer, &[])?.ok_or_else(mismatch)
    }

    pub(super) fn atomic_store(&mut self, store: Instruction<'m>, pointer: Val, value: Val) -> Result<()> {
        self.atomic_instruction(store, Op::AtomicStore, value.ty, pointer, &[value]).map(drop)
    }

    pub(super) fn atomic_modify(&mut self, instruction: Instruction<'m>) -> Result<Val> {
        let (pointer, mut value) = (self.operand(instruction.operand(0))?, self.operand(instruction.operand(1))?);
        let op = match instruction.atomic_op().ok_or_else(|| Refusal::unsupported("this operation of `atomicrmw`"))? {
            AtomicOp::Exchange => Op::AtomicExchange,
            AtomicOp::Add => Op::AtomicIAdd,
            AtomicOp::Sub => Op::AtomicISub,
            AtomicOp::And => Op::AtomicAnd,
            AtomicOp::Or => Op::AtomicOr,
            AtomicOp::Xor => Op::AtomicXor,
            AtomicOp::Max => Op::AtomicSMax,
            AtomicOp::Min => Op::AtomicSMin,
            AtomicOp::UMax => Op::AtomicUMax,
            AtomicOp::UMin => Op::AtomicUMin,
            AtomicOp::FMax => Op::AtomicFMaxEXT,
            AtomicOp::FMin => Op::AtomicFMinEXT,
            AtomicOp::FAdd => Op::AtomicFAddEXT,
            AtomicOp::FSub => {
                value = self.build.lanewise(Op::FNegate, value.ty, &[value]);
                Op::AtomicFAddEXT
            }
        };
        self.atomic_instruction(instruction, op, value.ty, pointer, &[value])?.ok_or_else(mismatch)
    }

    pub(super) fn atomic_compare_exchange(&mut self, instruction: Instruction<'m>) -> Result<Val> {
        let (pointer, ty) = (self.operand(instruction.operand(0))?, self.ty(instruction.operand(1).ty())?);
        let (expected, desired) = (self.operand(instruction.operand(1))?, self.operand(instruction.operand(2))?);
        let found =
            self.atomic_instruction(instruction, Op::AtomicCompareExchange, ty, pointer, &[desired, expected])?;
        let found = found.ok_or_else(mismatch)?;
        let (left, right) = (self.build.address_of(found), self.build.address_of(expected));
        let (matched, pair) = (self.build.compare(Op::IEqual, left, right), self.ty(instruction.value().ty())?);
        Ok(self.build.compose(pair, &[found, matched]))
    }
}
