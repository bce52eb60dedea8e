//! The lanes of each vector that hold nothing. The optimizer makes unused lanes poison, and keeps the record.

use rustc_hash::FxHashMap;

use crate::llvm::{Instruction, Opcode, Type, TypeKind, Value, ValueKind};

/// One bit for each lane, from the lowest.
pub type LaneSet = u64;

pub fn lane_count(ty: Type<'_>) -> u32 {
    if ty.is_vector()
        && let TypeKind::Vector(_, lanes) = ty.kind()
    {
        lanes.min(LaneSet::BITS)
    } else {
        1
    }
}

fn lanes_where(ty: Type<'_>, is_in: impl Fn(u32) -> bool) -> LaneSet {
    (0..lane_count(ty)).filter(|&lane| is_in(lane)).fold(0, |lanes, lane| lanes | 1 << lane)
}

fn has(lanes: LaneSet, lane: u64) -> bool {
    lane < LaneSet::BITS.into() && lanes >> lane & 1 != 0
}

pub struct UndefinedLanes<'m>(FxHashMap<Value<'m>, LaneSet>);

impl<'m> UndefinedLanes<'m> {
    pub fn new(instructions: &[Instruction<'m>]) -> Self {
        let mut undefined = Self(FxHashMap::default());
        let is_vector = |instruction: &Instruction<'m>| lane_count(instruction.value().ty()) > 1;
        let mut pending: Vec<_> = instructions.iter().copied().rev().filter(is_vector).collect();
        while let Some(instruction) = pending.pop() {
            let (value, lanes) = (instruction.value(), undefined.of_result(instruction));
            if lanes & !undefined.of(value) != 0 {
                *undefined.0.entry(value).or_default() |= lanes;
                let users = value.users().filter_map(Value::as_instruction);
                pending.extend(users.filter(|user| is_vector(user) || lane_count(value.ty()) > 1));
            }
        }
        undefined
    }

    /// A scalar has one lane, which holds nothing if it was taken from such a lane.
    pub fn of(&self, value: Value<'m>) -> LaneSet {
        match value.kind() {
            ValueKind::Undefined => lanes_where(value.ty(), |_| true),
            ValueKind::Aggregate if lane_count(value.ty()) > 1 => {
                let lanes = value.elements().zip(0..LaneSet::BITS);
                lanes.filter(|(lane, _)| lane.kind() == ValueKind::Undefined).map(|(_, index)| 1 << index).sum()
            }
            _ => self.0.get(&value).copied().unwrap_or(0),
        }
    }

    fn of_result(&self, instruction: Instruction<'m>) -> LaneSet {
        let (ty, operand) = (instruction.value().ty(), |index| self.of(instruction.operand(index)));
        let alike = instruction.operands().filter(|operand| lane_count(operand.ty()) == lane_count(ty));
        match instruction.opcode() {
            Opcode::InsertElement => {
                let (vector, lane, index) = (operand(0), operand(1) != 0, instruction.operand(2).integer());
                lanes_where(ty, |at| if index == Some(at.into()) { lane } else { has(vector, at.into()) })
            }
            Opcode::ExtractElement => instruction.operand(1).integer().is_some_and(|at| has(operand(0), at)).into(),
            Opcode::ShuffleVector => {
                let (first, second, count) = (operand(0), operand(1), lane_count(instruction.operand(0).ty()));
                let is_undefined = |source: u32| match source.checked_sub(count) {
                    None => has(first, source.into()),
                    Some(source) => has(second, source.into()),
                };
                let sources = instruction.shuffle_mask().zip(0..LaneSet::BITS);
                sources.filter(|(source, _)| source.is_none_or(is_undefined)).map(|(_, lane)| 1 << lane).sum()
            }
            Opcode::BitCast => {
                let (source, from, to) = (operand(0), lane_count(instruction.operand(0).ty()), lane_count(ty));
                let parts = |lane: u32| lane * from / to..((lane + 1) * from).div_ceil(to);
                lanes_where(ty, |lane| parts(lane).any(|part| has(source, part.into())))
            }
            // A path on which the whole vector is undefined is one on which the source has not set it.
            Opcode::Phi | Opcode::Select => {
                alike.filter(|operand| operand.kind() != ValueKind::Undefined).fold(0, |all, one| all | self.of(one))
            }
            _ if lane_count(ty) == 1 => 0,
            _ => alike.fold(0, |all, one| all | self.of(one)),
        }
    }
}
