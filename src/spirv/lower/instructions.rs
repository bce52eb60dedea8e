//! From each LLVM instruction to the operation that it stands for.

use rspirv::spirv::Op;

use super::Lowering;
use super::control::Flow;
use super::decorations::{Kinds, attached};
use crate::llvm::{Block, FloatPredicate, Instruction, IntPredicate, Opcode};
use crate::spirv::build::Val;
use crate::spirv::build::types::{Form, Kind};
use crate::spirv::{Refusal, Result, library};

impl<'m> Lowering<'m, '_, '_> {
    pub(super) fn translate(
        &mut self,
        instruction: Instruction<'m>,
        block: Block<'m>,
        flow: &mut Flow<'m>,
    ) -> Result<()> {
        let Kinds { decorations, cache_controls, .. } = self.symbols.kinds;
        let [decorations, cache_controls] = attached(instruction, [decorations, cache_controls]);
        if decorations.is_none() && cache_controls.is_none() {
            return self.translate_plainly(instruction, block, flow);
        }
        let replaced = self.control_caches(instruction, cache_controls)?;
        let before = self.build.writer.bound();
        self.translate_plainly(instruction, block, flow)?;
        self.frame.locals.extend(replaced);
        match self.frame.locals.get(&instruction.value()).filter(|result| result.id >= before) {
            Some(result) => self.copy_decorations(result.id, decorations),
            None => Ok(()),
        }
    }

    fn translate_plainly(&mut self, instruction: Instruction<'m>, block: Block<'m>, flow: &mut Flow<'m>) -> Result<()> {
        let result = match instruction.opcode() {
            Opcode::Phi => return self.phi(instruction, flow),
            Opcode::Return | Opcode::Br | Opcode::Switch | Opcode::Unreachable => {
                return self.terminator(instruction, block, flow);
            }
            Opcode::Store => return self.store(instruction),
            Opcode::Fence => return self.fence(instruction),
            Opcode::Call => self.call(instruction)?,
            _ => Some(self.compute(instruction)?),
        };
        if let Some(result) = result {
            self.frame.locals.insert(instruction.value(), result);
        }
        Ok(())
    }

    /// Translates an instruction that has a result, or a constant expression.
    pub(super) fn compute(&mut self, instruction: Instruction<'m>) -> Result<Val> {
        let opcode = instruction.opcode();
        if let Some(op) = binary_op(opcode) {
            return self.binary_instruction(op, instruction);
        }
        match opcode {
            Opcode::Alloca => self.alloca(instruction),
            Opcode::Load => self.load(instruction),
            Opcode::GetElementPtr => self.element_pointer(instruction),
            Opcode::AtomicRMW => self.atomic_modify(instruction),
            Opcode::AtomicCmpXchg => self.atomic_compare_exchange(instruction),
            Opcode::FNeg => {
                let value = self.operand(instruction.operand(0))?;
                let result = self.build.lanewise(Op::FNegate, value.ty, &[value]);
                self.decorate_loosely(instruction, result);
                Ok(result)
            }
            Opcode::ICmp | Opcode::FCmp => self.comparison(instruction),
            Opcode::Select => self.select_instruction(instruction),
            // Nothing that flows into it is poison.
            Opcode::Freeze => self.operand(instruction.operand(0)),
            Opcode::ExtractElement | Opcode::InsertElement => self.element_access(instruction),
            Opcode::ExtractValue | Opcode::InsertValue => self.member_access(instruction),
            Opcode::ShuffleVector => self.shuffle(instruction),
            _ => self.cast(instruction),
        }
    }

    fn binary_instruction(&mut self, op: Op, instruction: Instruction<'m>) -> Result<Val> {
        let (left, mut right) = (self.operand(instruction.operand(0))?, self.operand(instruction.operand(1))?);
        let (is_frozen, bits) = (self.survey.frozen.contains(instruction.value()), self.build.types.bits(left.ty));
        let is_shift = matches!(op, Op::ShiftLeftLogical | Op::ShiftRightLogical | Op::ShiftRightArithmetic);
        if is_frozen && is_shift && self.build.known(right).is_none_or(|amount| amount >= bits.into()) {
            right = self.at_most(right, bits - 1);
        }
        let result = self.build.binary(op, left, right);
        if self.build.types.is_float(result.ty) {
            self.decorate_fast_math(instruction, result);
            self.decorate_max_error(instruction, result)?;
        } else if !is_frozen {
            self.decorate_wrap(instruction, result);
        }
        Ok(result)
    }

    /// An amount or an index that gives no poison. One past `last` may become any other.
    fn at_most(&mut self, value: Val, last: u32) -> Val {
        if (last + 1).is_power_of_two() {
            return self.build.binary_with(Op::BitwiseAnd, value, last);
        }
        let last = self.build.int(value.ty, last);
        library::bits::choose(&mut self.build, Op::ULessThan, value, last)
    }

    fn comparison(&mut self, instruction: Instruction<'m>) -> Result<Val> {
        let predicate = instruction.float_predicate();
        let Some(op) = instruction.int_predicate().map(int_comparison).or_else(|| float_comparison(predicate?)) else {
            let ty = self.ty(instruction.value().ty())?;
            return Ok(self.build.int(ty, predicate == Some(FloatPredicate::PredicateTrue)));
        };
        let (left, right) = (self.operand(instruction.operand(0))?, self.operand(instruction.operand(1))?);
        let (left, right) = (self.build.address_of(left), self.build.address_of(right));
        let result = self.build.compare(op, left, right);
        if predicate.is_some() {
            self.decorate_loosely(instruction, result);
        }
        Ok(result)
    }

    fn select_instruction(&mut self, instruction: Instruction<'m>) -> Result<Val> {
        let [condition, yes, no] = [0, 1, 2].map(|index| instruction.operand(index));
        let suggested = [yes, no].iter().find_map(|value| self.frame.locals.get(value)).map(|value| value.ty);
        let ty = suggested.map_or_else(|| self.type_of(instruction.value()), Ok)?;
        let (condition, yes, no) = (self.operand(condition)?, self.operand_as(yes, ty)?, self.operand_as(no, ty)?);
        Ok(self.build.select(condition, yes, no))
    }

    fn element_access(&mut self, instruction: Instruction<'m>) -> Result<Val> {
        let vector = self.operand(instruction.operand(0))?;
        let (element, lanes) = (self.build.types.scalar(vector.ty), self.build.types.lanes(vector.ty).unwrap_or(1));
        let is_insert = instruction.opcode() == Opcode::InsertElement;
        let inserted = is_insert.then(|| self.operand_as(instruction.operand(1), element)).transpose()?;
        let index = instruction.operand(1 + u32::from(is_insert));
        if let Some(index) = index.word(0) {
            return Ok(match (u32::try_from(index).ok().filter(|&index| index < lanes), inserted) {
                (Some(index), Some(inserted)) => self.build.insert(vector, inserted, index),
                (Some(index), None) => self.build.extract(vector, element, index),
                (None, _) => self.undefined_for(instruction.value(), if is_insert { vector.ty } else { element }),
            });
        }
        let (index, word) = (self.operand(index)?, self.build.types.int(32));
        let mut index = self.build.resize(index, word, false);
        if self.survey.frozen.contains(instruction.value()) {
            index = self.at_most(index, lanes - 1);
        }
        if self.build.types.form(vector.ty) != Form::Lanes {
            return Ok(match inserted {
                Some(inserted) => {
                    self.build.emit(Op::VectorInsertDynamic, vector.ty, &[vector.id, inserted.id, index.id])
                }
                None => self.build.emit(Op::VectorExtractDynamic, element, &[vector.id, index.id]),
            });
        }
        let mut parts = self.build.split(vector);
        let mut picked = parts[0];
        for (part, lane) in parts.iter_mut().zip(0..) {
            let lane = self.build.word(lane);
            let is_chosen = self.build.compare(Op::IEqual, index, lane);
            match inserted {
                Some(inserted) => *part = self.build.select(is_chosen, inserted, *part),
                None => picked = self.build.select(is_chosen, *part, picked),
            }
        }
        Ok(if is_insert { self.build.compose(vector.ty, &parts) } else { picked })
    }

    fn member_access(&mut self, instruction: Instruction<'m>) -> Result<Val> {
        let aggregate = self.operand(instruction.operand(0))?;
        let indices = instruction.indices();
        let member = indices.iter().try_fold(aggregate.ty, |ty, &index| self.build.types.member(ty, index.into()));
        let member = member.ok_or_else(|| Refusal::unsupported("this member access"))?;
        if instruction.opcode() == Opcode::ExtractValue {
            return Ok(self.build.emit(Op::CompositeExtract, member, &[&[aggregate.id], indices].concat()));
        }
        let inserted = self.operand_as(instruction.operand(1), member)?;
        Ok(self.build.emit(Op::CompositeInsert, aggregate.ty, &[&[inserted.id, aggregate.id], indices].concat()))
    }

    fn shuffle(&mut self, instruction: Instruction<'m>) -> Result<Val> {
        let ty = self.ty(instruction.value().ty())?;
        let (first, second) = (self.operand(instruction.operand(0))?, self.operand(instruction.operand(1))?);
        if self.build.types.form(ty) != Form::Lanes && self.build.types.form(first.ty) != Form::Lanes {
            let is_defined = self.survey.frozen.contains(instruction.value()) || self.build.types.has_spare_bits(ty);
            let mask = instruction.shuffle_mask().map(|lane| lane.unwrap_or(if is_defined { 0 } else { u32::MAX }));
            let operands: smallvec::SmallVec<[u32; 18]> = [first.id, second.id].into_iter().chain(mask).collect();
            return Ok(self.build.emit(Op::VectorShuffle, ty, &operands));
        }
        let Kind::Vector(element, lanes) = self.build.types.kind(first.ty) else {
            return Err(Refusal::unsupported("this shuffle"));
        };
        let pick = |lane: Option<u32>| match lane {
            Some(lane) => self.build.extract(if lane < lanes { first } else { second }, element, lane % lanes),
            None => self.undefined_for(instruction.value(), element),
        };
        let parts: Vec<_> = instruction.shuffle_mask().map(pick).collect();
        Ok(self.build.compose(ty, &parts))
    }
}

fn binary_op(opcode: Opcode) -> Option<Op> {
    Some(match opcode {
        Opcode::Add => Op::IAdd,
        Opcode::Sub => Op::ISub,
        Opcode::Mul => Op::IMul,
        Opcode::UDiv => Op::UDiv,
        Opcode::SDiv => Op::SDiv,
        Opcode::URem => Op::UMod,
        Opcode::SRem => Op::SRem,
        Opcode::Shl => Op::ShiftLeftLogical,
        Opcode::LShr => Op::ShiftRightLogical,
        Opcode::AShr => Op::ShiftRightArithmetic,
        Opcode::And => Op::BitwiseAnd,
        Opcode::Or => Op::BitwiseOr,
        Opcode::Xor => Op::BitwiseXor,
        Opcode::FAdd => Op::FAdd,
        Opcode::FSub => Op::FSub,
        Opcode::FMul => Op::FMul,
        Opcode::FDiv => Op::FDiv,
        Opcode::FRem => Op::FRem,
        _ => return None,
    })
}

fn int_comparison(predicate: IntPredicate) -> Op {
    match predicate {
        IntPredicate::EQ => Op::IEqual,
        IntPredicate::NE => Op::INotEqual,
        IntPredicate::UGT => Op::UGreaterThan,
        IntPredicate::UGE => Op::UGreaterThanEqual,
        IntPredicate::ULT => Op::ULessThan,
        IntPredicate::ULE => Op::ULessThanEqual,
        IntPredicate::SGT => Op::SGreaterThan,
        IntPredicate::SGE => Op::SGreaterThanEqual,
        IntPredicate::SLT => Op::SLessThan,
        IntPredicate::SLE => Op::SLessThanEqual,
    }
}

/// The two predicates that ignore their operands are not here.
const FLOAT_COMPARISONS: [(FloatPredicate, Op); 14] = [
    (FloatPredicate::OEQ, Op::FOrdEqual),
    (FloatPredicate::ONE, Op::FOrdNotEqual),
    (FloatPredicate::OGT, Op::FOrdGreaterThan),
    (FloatPredicate::OGE, Op::FOrdGreaterThanEqual),
    (FloatPredicate::OLT, Op::FOrdLessThan),
    (FloatPredicate::OLE, Op::FOrdLessThanEqual),
    (FloatPredicate::ORD, Op::Ordered),
    (FloatPredicate::UEQ, Op::FUnordEqual),
    (FloatPredicate::UNE, Op::FUnordNotEqual),
    (FloatPredicate::UGT, Op::FUnordGreaterThan),
    (FloatPredicate::UGE, Op::FUnordGreaterThanEqual),
    (FloatPredicate::ULT, Op::FUnordLessThan),
    (FloatPredicate::ULE, Op::FUnordLessThanEqual),
    (FloatPredicate::UNO, Op::Unordered),
];

fn float_comparison(predicate: FloatPredicate) -> Option<Op> {
    FLOAT_COMPARISONS.iter().find(|&&(own, _)| own == predicate).map(|&(_, op)| op)
}

/// By a name such as `oeq`.
pub fn float_comparison_named(name: &[u8]) -> Option<Op> {
    FLOAT_COMPARISONS
        .iter()
        .find(|(own, _)| format!("{own:?}").as_bytes().eq_ignore_ascii_case(name))
        .map(|&(_, op)| op)
}
