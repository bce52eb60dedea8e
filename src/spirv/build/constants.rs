//! Constants.

use rspirv::spirv::Op;

use super::types::{Float, Form, Kind, Ty};
use super::{Builder, Val};
use crate::expr::mask;
use crate::spirv::writer::MAX_WORDS;
use crate::spirv::{Refusal, Result};

/// The most constituents of a composite constant.
pub const MAX_CONSTITUENTS: usize = MAX_WORDS - 3;

impl Builder<'_, '_> {
    /// A constant made of constants.
    pub fn composite(&mut self, ty: Ty, members: &[Val]) -> Val {
        if self.types.lanes(ty) == Some(1) {
            return Val { id: members[0].id, ty };
        }
        let ids: Vec<_> = members.iter().map(|member| member.id).collect();
        let is_specialized = ids.iter().any(|id| self.pool.specialized.contains(id));
        let op = if is_specialized { Op::SpecConstantComposite } else { Op::ConstantComposite };
        let constant = self.interned(op, ty, &ids);
        if op == Op::SpecConstantComposite {
            self.pool.specialized.insert(constant.id);
        }
        constant
    }

    pub fn interned(&mut self, op: Op, ty: Ty, operands: &[u32]) -> Val {
        let type_id = self.value_type_id(ty);
        Val { id: self.writer.intern(op, Some(type_id), operands), ty }
    }

    pub fn null(&mut self, ty: Ty) -> Val {
        match self.types.kind(ty) {
            Kind::Int(_) | Kind::Float(_) => self.number_from(ty, |_| 0),
            _ => self.interned(Op::ConstantNull, ty, &[]),
        }
    }

    /// Any value of the type. Spare bits are not free to be anything, so a type with some gets 0.
    pub fn undefined(&mut self, ty: Ty) -> Val {
        if self.types.has_spare_bits(ty) { self.null(ty) } else { self.interned(Op::Undef, ty, &[]) }
    }

    /// An integer, or a vector with it in each lane. It wraps or extends to the type's width.
    pub fn int(&mut self, ty: Ty, value: impl Into<i128>) -> Val {
        let value = value.into();
        self.number_from(ty, |index| {
            let bytes = (value >> (64 * index).min(127)).to_le_bytes();
            u64::from_le_bytes(bytes.as_chunks().0[0])
        })
    }

    pub fn word(&mut self, value: u32) -> Val {
        let ty = self.types.int(32);
        self.int(ty, value)
    }

    /// The integer of type `ty` that has only its top bit set.
    pub fn sign_bit(&mut self, ty: Ty) -> Val {
        let top = self.types.bits(ty) - 1;
        self.number_from(ty, |index| u64::from(index == top / 64) << (top % 64))
    }

    /// A float that the type can hold exactly, or a vector of it.
    pub fn float(&mut self, ty: Ty, value: f32) -> Val {
        let bits: u64 = match self.types.float(ty) {
            Some(Float::Half) => half::f16::from_f32(value).to_bits().into(),
            Some(Float::BFloat) => half::bf16::from_f32(value).to_bits().into(),
            Some(Float::Single) => value.to_bits().into(),
            _ => f64::from(value).to_bits(),
        };
        self.int(ty, bits)
    }

    /// A number, or a vector with it in each lane, from its 64-bit limbs.
    pub fn number_from(&mut self, ty: Ty, limb: impl Fn(u32) -> u64) -> Val {
        let scalar = self.types.scalar(ty);
        let bits = self.types.bits(ty).max(1);
        let limb = |index: u32| limb(index) & mask((bits - 64 * index).min(64));
        let number = match self.types.form(scalar) {
            Form::Bool => self.interned(if limb(0) == 0 { Op::ConstantFalse } else { Op::ConstantTrue }, scalar, &[]),
            Form::Wide => {
                let limbs: Vec<_> = (0..bits.div_ceil(64)).map(|index| self.writer.long(limb(index))).collect();
                self.interned(Op::ConstantComposite, scalar, &limbs)
            }
            _ => {
                let type_id = self.value_type_id(scalar);
                Val { id: self.writer.number(type_id, bits, limb(0)), ty: scalar }
            }
        };
        if (1..bits.div_ceil(64)).all(|index| limb(index) == 0) {
            self.pool.integers.insert(number.id, limb(0));
        }
        match self.types.lanes(ty) {
            Some(lanes) => self.composite(ty, &vec![number; lanes as usize]),
            None => number,
        }
    }

    /// The bits of a scalar constant, if they fit 64.
    pub fn known(&self, value: Val) -> Option<u64> {
        self.pool.integers.get(&value.id).copied()
    }

    /// An argument that must be a constant of 32 bits, as a literal.
    pub fn literal(&self, value: Val) -> Result<u32> {
        let literal = self.known(value).and_then(|value| value.try_into().ok());
        literal.ok_or_else(|| Refusal::unsupported("a variable where SPIR-V takes only a constant"))
    }
}
