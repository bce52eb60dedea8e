//! Atomics, fences and barriers: OpenCL's built-ins, and LLVM's instructions.

use rspirv::spirv::{Capability, MemorySemantics, Op, Scope, StorageClass};

use super::super::arithmetic::Ids;
use super::super::types::{Form, Kind, Ty};
use super::{Call, Generator, Refusal, Result, Val, mismatch};
use crate::builtins::{Atomic, Class};
use crate::llvm::{AtomicOp, AtomicOrdering, Instruction};

/// By the value of OpenCL C's `memory_scope`.
const SCOPES: [Scope; 5] = [Scope::Invocation, Scope::Workgroup, Scope::Device, Scope::CrossDevice, Scope::Subgroup];

/// By the value of `memory_order`. The second is C's `consume`.
const ORDERS: [MemorySemantics; 6] = [
    MemorySemantics::RELAXED,
    MemorySemantics::ACQUIRE,
    MemorySemantics::ACQUIRE,
    MemorySemantics::RELEASE,
    MemorySemantics::ACQUIRE_RELEASE,
    MemorySemantics::SEQUENTIALLY_CONSISTENT,
];

/// By the bit of `cl_mem_fence_flags`.
const FENCED: [MemorySemantics; 3] =
    [MemorySemantics::WORKGROUP_MEMORY, MemorySemantics::CROSS_WORKGROUP_MEMORY, MemorySemantics::IMAGE_MEMORY];

const SHARED_MEMORY: MemorySemantics = MemorySemantics::WORKGROUP_MEMORY.union(MemorySemantics::CROSS_WORKGROUP_MEMORY);

/// An order, together with the memory that it orders.
fn semantics(order: MemorySemantics, memory: MemorySemantics) -> u32 {
    if order.is_empty() { 0 } else { (order | memory).bits() }
}

impl<'m> Generator<'m, '_> {
    /// `table[index]`, where the index may be known only at run time.
    fn look_up(&mut self, index: Val, table: &[u32]) -> Val {
        let last = table.len() - 1;
        if let Some(index) = self.known(index) {
            return self.word(table[usize::try_from(index).unwrap_or(last).min(last)]);
        }
        let fallback = self.word(table[last]);
        table[..last].iter().zip(0..).fold(fallback, |otherwise, (&entry, position)| {
            let (is_it, entry) = (self.compare_with(Op::IEqual, index, position), self.word(entry));
            self.select(is_it, entry, otherwise)
        })
    }

    fn scope(&mut self, argument: Option<&Val>, default: Scope) -> Val {
        match argument {
            Some(&scope) => self.look_up(scope, &SCOPES.map(|scope| scope as u32)),
            None => self.word(default as u32),
        }
    }

    fn order(&mut self, argument: Option<&Val>, default: MemorySemantics, memory: MemorySemantics) -> Val {
        match argument {
            Some(&order) => self.look_up(order, &ORDERS.map(|order| semantics(order, memory))),
            None => self.word(semantics(default, memory)),
        }
    }

    /// The semantics of a fence with these flags. Without any, it orders nothing.
    fn fence_semantics(&mut self, flags: Val, order: MemorySemantics) -> Val {
        let entry = |flags: usize| {
            let memory: MemorySemantics =
                (0..FENCED.len()).filter(|bit| flags >> bit & 1 == 1).map(|bit| FENCED[bit]).collect();
            if memory.is_empty() { 0 } else { (order | memory).bits() }
        };
        self.look_up(flags, &std::array::from_fn::<_, { 1 << FENCED.len() }, _>(entry))
    }

    pub(super) fn barrier(&mut self, call: &Call<'m>, execution: Scope) -> Result<()> {
        let [flags] = call.first()?;
        let semantics = self.fence_semantics(flags, MemorySemantics::SEQUENTIALLY_CONSISTENT);
        let (memory, execution) = (self.scope(call.arguments.get(1), execution), self.word(execution as u32));
        self.body.code.push(Op::ControlBarrier, &[execution.id, memory.id, semantics.id]);
        Ok(())
    }

    pub(super) fn fence_builtin(&mut self, call: &Call<'m>, fixed: Option<MemorySemantics>) -> Result<()> {
        let [flags] = call.first()?;
        let mut semantics = self.fence_semantics(flags, fixed.unwrap_or(MemorySemantics::RELAXED));
        if fixed.is_none() {
            let order = self.order(Some(&call.first::<2>()?[1]), MemorySemantics::RELAXED, MemorySemantics::empty());
            semantics = match self.known(semantics).zip(self.known(order)) {
                Some((memory, order)) => self.int(semantics.ty, memory | order),
                None => self.binary(Op::BitwiseOr, semantics, order),
            };
        }
        let scope = self.scope(call.arguments.get(2), Scope::Workgroup);
        self.body.code.push(Op::MemoryBarrier, &[scope.id, semantics.id]);
        Ok(())
    }

    pub(super) fn fence_of_pointer(&mut self, call: &Call<'m>) -> Result<Val> {
        let [pointer] = call.first()?;
        let pointer = self.as_bytes(pointer)?;
        let semantics = self.emit(Op::GenericPtrMemSemantics, call.result, &[pointer.id]);
        Ok(self.binary_with(Op::ShiftRightLogical, semantics, FENCED[0].bits().ilog2()))
    }

    fn memory_of(&self, pointer: Val) -> MemorySemantics {
        match self.types.storage_class(pointer.ty) {
            Some(StorageClass::Workgroup) => MemorySemantics::WORKGROUP_MEMORY,
            Some(StorageClass::CrossWorkgroup) => MemorySemantics::CROSS_WORKGROUP_MEMORY,
            _ => SHARED_MEMORY,
        }
    }

    pub(super) fn atomic_builtin(
        &mut self,
        call: &Call<'m>,
        atomic: Atomic,
        is_c11: bool,
        class: Class,
    ) -> Result<Option<Val>> {
        let [pointer] = call.first()?;
        let Kind::Pointer(_, ty) = self.types.kind(pointer.ty) else { return Err(mismatch()) };
        let (op, value_count) = match atomic {
            Atomic::Init => {
                self.body.code.push(Op::Store, &call.first::<2>()?.map(|argument| argument.id));
                return Ok(None);
            }
            Atomic::Subtract if class == Class::Float => (Op::AtomicFAddEXT, 1),
            Atomic::Subtract => (Op::AtomicISub, 1),
            Atomic::CompareAndSwap | Atomic::CompareExchange => (Op::AtomicCompareExchange, 2),
            Atomic::Plain(op) => match op.pick(class) {
                op @ (Op::AtomicLoad
                | Op::AtomicIIncrement
                | Op::AtomicIDecrement
                | Op::AtomicFlagTestAndSet
                | Op::AtomicFlagClear) => (op, 0),
                op => (op, 1),
            },
        };
        let (values, rest) = call.arguments[1..].split_at_checked(value_count).ok_or_else(mismatch)?;
        let default = if is_c11 { MemorySemantics::SEQUENTIALLY_CONSISTENT } else { MemorySemantics::RELAXED };
        let order_count = if op == Op::AtomicCompareExchange { 2 } else { 1 };
        let mut operands = vec![self.scope(rest.get(order_count), Scope::Device)];
        for index in 0..order_count {
            operands.push(self.order(rest.get(index), default, self.memory_of(pointer)));
        }
        match (atomic, values) {
            (Atomic::CompareExchange, &[expected, desired]) => {
                let bits = self.types.int(self.types.bits(ty));
                let (expected, desired) = (self.point_to(expected, bits)?, self.reinterpret(desired, bits));
                let comparator = self.emit(Op::Load, bits, &[expected.id]);
                operands.extend([desired, comparator]);
                let found = self.atomic(op, bits, pointer, &operands)?.ok_or_else(mismatch)?;
                // On success this stores the value that is there already.
                self.body.code.push(Op::Store, &[expected.id, found.id]);
                let matched = self.compare(Op::IEqual, found, comparator);
                return Ok(Some(self.truth_as(matched, call.result)));
            }
            (Atomic::Subtract, &[value]) if class == Class::Float => {
                operands.push(self.emit(Op::FNegate, ty, &[value.id]))
            }
            // SPIR-V puts the new value before the comparator.
            _ => operands.extend(values.iter().rev()),
        }
        self.atomic(op, ty, pointer, &operands)
    }

    /// An atomic instruction on a value of the type `ty`.
    pub(super) fn atomic(&mut self, op: Op, ty: Ty, pointer: Val, operands: &[Val]) -> Result<Option<Val>> {
        use Capability::*;
        let bits = self.types.bits(ty);
        if self.types.form(ty) != Form::Native || bits == 0 || self.types.lanes(ty).is_some() {
            return Err(Refusal::unsupported("an atomic operation on this type"));
        }
        let by_width = |half, single, double| [half, single, double][usize::from(bits >= 32) + usize::from(bits >= 64)];
        match op {
            Op::AtomicFAddEXT => {
                self.writer.require_extension("SPV_EXT_shader_atomic_float_add")?;
                self.writer.require(by_width(AtomicFloat16AddEXT, AtomicFloat32AddEXT, AtomicFloat64AddEXT))?;
            }
            Op::AtomicFMinEXT | Op::AtomicFMaxEXT => {
                self.writer.require(by_width(
                    AtomicFloat16MinMaxEXT,
                    AtomicFloat32MinMaxEXT,
                    AtomicFloat64MinMaxEXT,
                ))?;
            }
            _ if bits == 64 && !self.types.is_float(ty) => self.writer.declare(Int64Atomics),
            _ => {}
        }
        let pointer = self.point_to(pointer, ty)?;
        let words: Ids = [pointer].iter().chain(operands).map(|operand| operand.id).collect();
        Ok(match op {
            Op::AtomicStore | Op::AtomicFlagClear => {
                self.body.code.push(op, &words);
                None
            }
            Op::AtomicFlagTestAndSet => {
                let truth = self.types.int(1);
                Some(self.emit(op, truth, &words))
            }
            _ => Some(self.emit(op, ty, &words)),
        })
    }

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
        [self.word(scope as u32), self.word(semantics(order, memory))]
    }

    pub(in super::super) fn fence(&mut self, fence: Instruction<'m>) -> Result<()> {
        let operands = self.synchronization(fence, fence.ordering(), SHARED_MEMORY);
        self.body.code.push(Op::MemoryBarrier, &operands.map(|operand| operand.id));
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
        let memory = self.memory_of(pointer);
        let mut operands = self.synchronization(instruction, instruction.ordering(), memory).to_vec();
        if let Some(ordering) = instruction.failure_ordering() {
            operands.push(self.synchronization(instruction, Some(ordering), memory)[1]);
        }
        values.iter().for_each(|&value| operands.push(self.address_of(value)));
        if self.types.storage_class(ty).is_none() {
            return self.atomic(op, ty, pointer, &operands);
        }
        let size = self.size_type();
        Ok(self.atomic(op, size, pointer, &operands)?.map(|address| self.emit(Op::ConvertUToPtr, ty, &[address.id])))
    }

    pub(in super::super) fn atomic_load(&mut self, load: Instruction<'m>, pointer: Val, ty: Ty) -> Result<Val> {
        self.atomic_instruction(load, Op::AtomicLoad, ty, pointer, &[])?.ok_or_else(mismatch)
    }

    pub(in super::super) fn atomic_store(&mut self, store: Instruction<'m>, pointer: Val, value: Val) -> Result<()> {
        self.atomic_instruction(store, Op::AtomicStore, value.ty, pointer, &[value]).map(drop)
    }

    pub(in super::super) fn atomic_modify(&mut self, instruction: Instruction<'m>) -> Result<Val> {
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
                value = self.lanewise(Op::FNegate, value.ty, &[value]);
                Op::AtomicFAddEXT
            }
        };
        self.atomic_instruction(instruction, op, value.ty, pointer, &[value])?.ok_or_else(mismatch)
    }

    pub(in super::super) fn atomic_compare_exchange(&mut self, instruction: Instruction<'m>) -> Result<Val> {
        let (pointer, ty) = (self.operand(instruction.operand(0))?, self.ty(instruction.operand(1).ty())?);
        let (expected, desired) = (self.operand(instruction.operand(1))?, self.operand(instruction.operand(2))?);
        let found =
            self.atomic_instruction(instruction, Op::AtomicCompareExchange, ty, pointer, &[desired, expected])?;
        let found = found.ok_or_else(mismatch)?;
        let (left, right) = (self.address_of(found), self.address_of(expected));
        let (matched, pair) = (self.compare(Op::IEqual, left, right), self.ty(instruction.value().ty())?);
        Ok(self.compose(pair, &[found, matched]))
    }
}
