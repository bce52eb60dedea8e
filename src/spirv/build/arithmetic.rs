//! Arithmetic, comparison and selection on scalars and vectors of every [`Form`].

use rspirv::spirv::{Op, OpenclStd100Op};
use smallvec::SmallVec;

use super::types::{Float, Form, Kind, Ty};
use super::{Builder, Val};
use crate::spirv::Result;

pub type Ids = SmallVec<[u32; 8]>;

pub fn ids(values: &[Val]) -> Ids {
    values.iter().map(|value| value.id).collect()
}

pub fn is_signed(op: Op) -> bool {
    use Op::*;
    matches!(op, SDiv | SRem | ShiftRightArithmetic | SLessThan | SLessThanEqual | SGreaterThan | SGreaterThanEqual)
}

impl Builder<'_, '_> {
    pub fn extract(&mut self, composite: Val, member: Ty, index: u32) -> Val {
        if self.types.lanes(composite.ty) == Some(1) {
            return Val { id: composite.id, ty: member };
        }
        self.emit(Op::CompositeExtract, member, &[composite.id, index])
    }

    pub fn insert(&mut self, composite: Val, member: Val, index: u32) -> Val {
        if self.types.lanes(composite.ty) == Some(1) {
            return Val { id: member.id, ty: composite.ty };
        }
        self.emit(Op::CompositeInsert, composite.ty, &[member.id, composite.id, index])
    }

    /// The lanes of a vector, or a scalar by itself.
    pub fn split(&mut self, value: Val) -> Vec<Val> {
        match self.types.kind(value.ty) {
            Kind::Vector(element, lanes) => (0..lanes).map(|lane| self.extract(value, element, lane)).collect(),
            _ => vec![value],
        }
    }

    /// Readers build `OpCompositeConstruct` in memory, or take only constants in it, so this inserts one by one.
    pub fn compose(&mut self, ty: Ty, members: &[Val]) -> Val {
        let start = self.undefined(ty);
        members.iter().zip(0..).fold(start, |whole, (member, index)| self.insert(whole, *member, index))
    }

    /// A scalar in each lane, if `model` is a vector. A vector stays as it is.
    pub fn splat(&mut self, value: Val, model: Ty) -> Val {
        let Some(lanes) = self.types.lanes(model).filter(|_| self.types.lanes(value.ty).is_none()) else {
            return value;
        };
        let ty = self.types.like(model, value.ty);
        if self.types.form(ty) == Form::Lanes {
            return self.compose(ty, &vec![value; lanes as usize]);
        }
        let first = self.compose(ty, &[value]);
        let operands: Vec<_> = [first.id, first.id].into_iter().chain((0..lanes).map(|_| 0)).collect();
        self.emit(Op::VectorShuffle, ty, &operands)
    }

    /// Whether an operation on these must go lane by lane.
    pub fn needs_lanes(&self, ty: Ty, operands: &[Val]) -> bool {
        self.types.form(ty) == Form::Lanes || operands.iter().any(|operand| self.types.form(operand.ty) == Form::Lanes)
    }

    /// Builds a vector of type `ty` by applying `operation` to each lane. A scalar operand goes to every lane.
    pub fn per_lane(
        &mut self,
        ty: Ty,
        operands: &[Val],
        mut operation: impl FnMut(&mut Self, Ty, &[Val]) -> Val,
    ) -> Val {
        let columns: Vec<_> = operands.iter().map(|&operand| self.split(operand)).collect();
        let element = self.types.scalar(ty);
        let lane = |lane: usize| {
            let row: Vec<_> = columns.iter().map(|column| column[lane.min(column.len() - 1)]).collect();
            operation(self, element, &row)
        };
        let lanes: Vec<_> = (0..columns.iter().map(Vec::len).max().unwrap_or(0)).map(lane).collect();
        self.compose(ty, &lanes)
    }

    /// Applies `operation` to operands that SPIR-V can compute with: lane by lane if it lacks the vector, and as floats
    /// for bfloats. The operation treats all lanes alike, and SPIR-V has its integers.
    pub fn natively(&mut self, ty: Ty, operands: &[Val], operation: &dyn Fn(&mut Self, Ty, &[Val]) -> Val) -> Val {
        if self.needs_lanes(ty, operands) {
            return self.per_lane(ty, operands, |build, ty, row| build.natively(ty, row, operation));
        }
        let is_bfloat = |ty| self.types.float(ty) == Some(Float::BFloat);
        let gives_bfloat = is_bfloat(ty);
        if !gives_bfloat && !operands.iter().any(|operand| is_bfloat(operand.ty)) {
            return operation(self, ty, operands);
        }
        let operands: Vec<_> = operands.iter().map(|&operand| self.widen_bfloat(operand)).collect();
        let wide = if gives_bfloat { self.types.float_like(ty, Float::Single) } else { ty };
        let result = operation(self, wide, &operands);
        if gives_bfloat { self.round_to_bfloat(result) } else { result }
    }

    /// An instruction that treats all lanes alike.
    pub fn lanewise(&mut self, op: Op, ty: Ty, operands: &[Val]) -> Val {
        self.natively(ty, operands, &|build, ty, operands| build.emit(op, ty, &ids(operands)))
    }

    /// An instruction of OpenCL.std, on ids and literals.
    pub fn extended(&mut self, op: OpenclStd100Op, ty: Ty, operands: &[u32]) -> Val {
        let mut words = Ids::from_slice(&[self.writer.import("OpenCL.std"), op as u32]);
        words.extend_from_slice(operands);
        self.emit(Op::ExtInst, ty, &words)
    }

    /// Like [`Self::lanewise`], for an instruction of OpenCL.std.
    pub fn library(&mut self, op: OpenclStd100Op, ty: Ty, operands: &[Val]) -> Val {
        self.natively(ty, operands, &|build, ty, operands| build.extended(op, ty, &ids(operands)))
    }

    pub fn binary(&mut self, op: Op, left: Val, right: Val) -> Val {
        let ty = left.ty;
        match self.types.form(ty) {
            Form::Native if self.types.float(ty) == Some(Float::BFloat) => self.lanewise(op, ty, &[left, right]),
            Form::Native => self.emit(op, ty, &[left.id, right.id]),
            Form::Lanes => self.per_lane(ty, &[left, right], |build, _, row| build.binary(op, row[0], row[1])),
            Form::Wide => self.wide_binary(op, left, right),
            Form::Narrow => {
                let left = if is_signed(op) { self.fill_sign(left) } else { left };
                let right = if matches!(op, Op::SDiv | Op::SRem) { self.fill_sign(right) } else { right };
                let result = self.emit(op, ty, &[left.id, right.id]);
                let is_clean = matches!(
                    op,
                    Op::BitwiseAnd | Op::BitwiseOr | Op::BitwiseXor | Op::ShiftRightLogical | Op::UDiv | Op::UMod
                );
                if is_clean { result } else { self.clear_spare_bits(result) }
            }
            Form::Bool => match op {
                Op::BitwiseAnd | Op::IMul => self.emit(Op::LogicalAnd, ty, &[left.id, right.id]),
                Op::BitwiseOr => self.emit(Op::LogicalOr, ty, &[left.id, right.id]),
                Op::BitwiseXor | Op::IAdd | Op::ISub => self.emit(Op::LogicalNotEqual, ty, &[left.id, right.id]),
                _ => {
                    let (left, right) = self.bools_as_words(op, left, right);
                    let result = self.binary(op, left, right);
                    self.resize(result, ty, false)
                }
            },
        }
    }

    /// [`Self::binary`] with a constant on the right.
    pub fn binary_with(&mut self, op: Op, left: Val, right: impl Into<i128>) -> Val {
        let right = self.int(left.ty, right);
        self.binary(op, left, right)
    }

    pub fn not(&mut self, value: Val) -> Val {
        self.binary_with(Op::BitwiseXor, value, -1)
    }

    pub fn negate(&mut self, value: Val) -> Val {
        let zero = self.int(value.ty, 0);
        self.binary(Op::ISub, zero, value)
    }

    fn bools_as_words(&mut self, op: Op, left: Val, right: Val) -> (Val, Val) {
        let ty = self.types.int_like(left.ty, 32);
        (self.resize(left, ty, is_signed(op)), self.resize(right, ty, is_signed(op)))
    }

    /// A narrow integer, sign-extended to its container.
    pub fn fill_sign(&mut self, value: Val) -> Val {
        let container = self.types.container(value.ty);
        let spare = self.types.bits(container) - self.types.bits(value.ty);
        let value = Val { id: value.id, ty: container };
        if spare == 0 {
            return value;
        }
        let raised = self.binary_with(Op::ShiftLeftLogical, value, spare);
        self.binary_with(Op::ShiftRightArithmetic, raised, spare)
    }

    pub fn clear_spare_bits(&mut self, value: Val) -> Val {
        if self.types.form(value.ty) == Form::Narrow { self.binary_with(Op::BitwiseAnd, value, -1) } else { value }
    }

    /// Clears the spare bits in a value of any type, which has come from memory or from another module.
    pub fn clean(&mut self, value: Val) -> Result<Val> {
        if !self.types.has_spare_bits(value.ty) {
            return Ok(value);
        }
        let parts = match self.types.form(value.ty) {
            Form::Narrow => return Ok(self.clear_spare_bits(value)),
            Form::Wide => {
                let limbs = self.limbs(value, false);
                return Ok(self.join_limbs(value.ty, limbs, false));
            }
            Form::Lanes => self.split(value),
            _ => self.members(value)?,
        };
        let parts: Vec<_> = parts.into_iter().map(|part| self.clean(part)).collect::<Result<_>>()?;
        Ok(self.compose(value.ty, &parts))
    }

    /// The members of an array or a struct.
    pub fn members(&mut self, value: Val) -> Result<Vec<Val>> {
        Ok(self
            .types
            .members(value.ty)?
            .into_iter()
            .zip(0..)
            .map(|(ty, index)| self.extract(value, ty, index))
            .collect())
    }

    pub fn compare(&mut self, op: Op, left: Val, right: Val) -> Val {
        let ty = self.types.int_like(left.ty, 1);
        let (op, (left, right)) = match (self.types.form(left.ty), op) {
            (Form::Lanes, _) => {
                return self.per_lane(ty, &[left, right], |build, _, row| build.compare(op, row[0], row[1]));
            }
            (Form::Wide, _) => return self.wide_compare(op, left, right),
            (Form::Bool, Op::IEqual) => (Op::LogicalEqual, (left, right)),
            (Form::Bool, Op::INotEqual) => (Op::LogicalNotEqual, (left, right)),
            (Form::Bool, _) => (op, self.bools_as_words(op, left, right)),
            (Form::Narrow, _) if is_signed(op) => (op, (self.fill_sign(left), self.fill_sign(right))),
            _ => (op, (self.widen_bfloat(left), self.widen_bfloat(right))),
        };
        self.emit(op, ty, &[left.id, right.id])
    }

    /// [`Self::compare`] with a constant on the right.
    pub fn compare_with(&mut self, op: Op, left: Val, right: impl Into<i128>) -> Val {
        let right = self.int(left.ty, right);
        self.compare(op, left, right)
    }

    /// Before SPIR-V 1.4, `OpSelect` takes no aggregate, and one condition for each lane.
    pub fn select(&mut self, condition: Val, yes: Val, no: Val) -> Val {
        let ty = yes.ty;
        match (self.types.form(ty), self.types.kind(ty)) {
            (Form::Lanes, _) => {
                self.per_lane(ty, &[condition, yes, no], |build, _, row| build.select(row[0], row[1], row[2]))
            }
            (Form::Wide, _) => self.per_limb(yes, no, |build, yes, no| build.select(condition, yes, no)),
            (_, Kind::Int(_) | Kind::Float(_) | Kind::Vector(..) | Kind::Pointer(..)) => {
                let condition = self.splat(condition, ty);
                self.emit(Op::Select, ty, &[condition.id, yes.id, no.id])
            }
            _ => {
                let [yes, no] = [yes, no].map(|value| {
                    let variable = self.local_variable(ty, None);
                    self.push(Op::Store, &[variable.id, value.id]);
                    variable
                });
                let chosen = self.select(condition, yes, no);
                self.emit(Op::Load, ty, &[chosen.id])
            }
        }
    }

    /// [`Self::select`] between two integer constants of the type `ty`.
    pub fn select_int(&mut self, condition: Val, ty: Ty, yes: i128, no: i128) -> Val {
        let (yes, no) = (self.int(ty, yes), self.int(ty, no));
        self.select(condition, yes, no)
    }
}
