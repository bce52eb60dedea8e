//! LLVM's atomic instructions and fences.

use rspirv::spirv::{MemorySemantics, Op, Scope};

use super::Lowering;
use crate::builtins::Change;
use crate::llvm::{AtomicOp, AtomicOrdering, Instruction};
use crate::spirv::build::Val;
use crate::spirv::build::types::Ty;
use crate::spirv::library::atomics::{SHARED_MEMORY, semantics};
use crate::spirv::library::mismatch;
use crate::spirv::{Refusal, Result, library};

impl<'m> Lowering<'m, '_, '_> {
    /// The scope of an LLVM instruction, and the semantics of one of its orderings, which orders all memory.
    fn synchronization(&mut self, instruction: Instruction<'m>, ordering: Option<AtomicOrdering>) -> [Val; 2] {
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
        [self.build.word(scope as u32), self.build.word(semantics(order, SHARED_MEMORY))]
    }

    pub(super) fn fence(&mut self, fence: Instruction<'m>) -> Result<()> {
        let operands = self.synchronization(fence, fence.ordering());
        self.build.push(Op::MemoryBarrier, &operands.map(|operand| operand.id));
        Ok(())
    }

    /// An atomic instruction of LLVM's on a `ty`. SPIR-V's take no pointers as values, so those go as integers.
    fn atomic_instruction(
        &mut self,
        instruction: Instruction<'m>,
        change: Change,
        ty: Ty,
        pointer: Val,
        values: &[Val],
    ) -> Result<Option<Val>> {
        let mut operands = self.synchronization(instruction, instruction.ordering()).to_vec();
        operands.extend(
            instruction.failure_ordering().map(|ordering| self.synchronization(instruction, Some(ordering))[1]),
        );
        operands.extend(values.iter().map(|&value| self.build.address_of(value)));
        let held = if self.build.types.storage_class(ty).is_some() { self.build.size_type() } else { ty };
        let old = match change {
            Change::Instruction(op) => library::updates::access(&mut self.build, op, held, pointer, &operands)?,
            _ => library::updates::change(&mut self.build, change, held, pointer, &operands)?,
        };
        Ok(old.map(|old| if held == ty { old } else { self.build.emit(Op::ConvertUToPtr, ty, &[old.id]) }))
    }

    pub(super) fn atomic_load(&mut self, load: Instruction<'m>, pointer: Val, ty: Ty) -> Result<Val> {
        self.atomic_instruction(load, Change::Instruction(Op::AtomicLoad), ty, pointer, &[])?.ok_or_else(mismatch)
    }

    pub(super) fn atomic_store(&mut self, store: Instruction<'m>, pointer: Val, value: Val) -> Result<()> {
        self.atomic_instruction(store, Change::Instruction(Op::AtomicStore), value.ty, pointer, &[value]).map(drop)
    }

    pub(super) fn atomic_modify(&mut self, instruction: Instruction<'m>) -> Result<Val> {
        let (pointer, mut value) = (self.operand(instruction.operand(0))?, self.operand(instruction.operand(1))?);
        let change =
            match instruction.atomic_op().ok_or_else(|| Refusal::unsupported("this operation of `atomicrmw`"))? {
                AtomicOp::Exchange => Change::Instruction(Op::AtomicExchange),
                AtomicOp::Add => Change::Instruction(Op::AtomicIAdd),
                AtomicOp::Sub => Change::Instruction(Op::AtomicISub),
                AtomicOp::And => Change::Instruction(Op::AtomicAnd),
                AtomicOp::Or => Change::Instruction(Op::AtomicOr),
                AtomicOp::Xor => Change::Instruction(Op::AtomicXor),
                AtomicOp::Max => Change::Instruction(Op::AtomicSMax),
                AtomicOp::Min => Change::Instruction(Op::AtomicSMin),
                AtomicOp::UMax => Change::Instruction(Op::AtomicUMax),
                AtomicOp::UMin => Change::Instruction(Op::AtomicUMin),
                AtomicOp::FMax => Change::Instruction(Op::AtomicFMaxEXT),
                AtomicOp::FMin => Change::Instruction(Op::AtomicFMinEXT),
                AtomicOp::FAdd => Change::Instruction(Op::AtomicFAddEXT),
                AtomicOp::FSub => {
                    value = self.build.lanewise(Op::FNegate, value.ty, &[value]);
                    Change::Instruction(Op::AtomicFAddEXT)
                }
                AtomicOp::Nand => Change::Nand,
                AtomicOp::UIncWrap => Change::IncrementWrapping,
                AtomicOp::UDecWrap => Change::DecrementWrapping,
                AtomicOp::USubCond => Change::SubtractIfEnough,
                AtomicOp::USubSat => Change::SubtractSaturating,
                AtomicOp::FMaximum => Change::Maximum,
                AtomicOp::FMinimum => Change::Minimum,
            };
        self.atomic_instruction(instruction, change, value.ty, pointer, &[value])?.ok_or_else(mismatch)
    }

    pub(super) fn atomic_compare_exchange(&mut self, instruction: Instruction<'m>) -> Result<Val> {
        let (pointer, ty) = (self.operand(instruction.operand(0))?, self.ty(instruction.operand(1).ty())?);
        let (expected, desired) = (self.operand(instruction.operand(1))?, self.operand(instruction.operand(2))?);
        let found = self.atomic_instruction(
            instruction,
            Change::Instruction(Op::AtomicCompareExchange),
            ty,
            pointer,
            &[desired, expected],
        )?;
        let found = found.ok_or_else(mismatch)?;
        let (left, right) = (self.build.address_of(found), self.build.address_of(expected));
        let (matched, pair) = (self.build.compare(Op::IEqual, left, right), self.ty(instruction.value().ty())?);
        Ok(self.build.compose(pair, &[found, matched]))
    }
}
