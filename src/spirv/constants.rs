//! Operands, and the constants among them.

use rspirv::spirv::Op;

use super::types::{Form, Kind, Ty};
use super::writer::MAX_WORDS;
use super::{Generator, Refusal, Result, Val};
use crate::expr::mask;
use crate::llvm::{FloatKind, Value, ValueKind};

/// The most constituents of a composite constant.
pub const MAX_CONSTITUENTS: usize = MAX_WORDS - 3;

impl<'m> Generator<'m, '_> {
    pub(super) fn operand(&mut self, value: Value<'m>) -> Result<Val> {
        if let Some(&known) = self.body.locals.get(&value).or_else(|| self.constants.get(&value)) {
            return Ok(known);
        }
        self.nested(|generator| generator.constant(value))
    }

    /// An operand as a value of the type `ty`, from which its own may differ in the pointee.
    pub(super) fn operand_as(&mut self, value: Value<'m>, ty: Ty) -> Result<Val> {
        if value.ty().is_pointer() {
            match value.kind() {
                ValueKind::Zero => return Ok(self.null(ty)),
                ValueKind::Undefined => return Ok(self.undefined(ty)),
                _ => {}
            }
        }
        let operand = self.operand(value)?;
        self.coerce(operand, ty)
    }

    fn constant(&mut self, value: Value<'m>) -> Result<Val> {
        let ty = self.ty(value.ty())?;
        let constant = match value.kind() {
            ValueKind::Scalar => self.number_from(ty, |index| value.word(index).unwrap_or(0)),
            ValueKind::Zero => self.null(ty),
            ValueKind::Undefined => self.undefined(ty),
            // These may become instructions, which hold only where they stand.
            ValueKind::Aggregate => return self.aggregate(value, ty),
            ValueKind::Expression(expression) => return self.compute(expression),
            ValueKind::Variable(global) => return self.variable(global),
            ValueKind::Alias(target) => return self.operand(target),
            // A block literal holds its function's address, but clang calls that function directly.
            ValueKind::Function(function) if function.name().windows(13).any(|part| part == b"_block_invoke") => {
                self.null(ty)
            }
            ValueKind::Function(_) => return Err(Refusal::unsupported("function pointers")),
            ValueKind::Argument | ValueKind::Instruction(_) | ValueKind::Other => {
                return Err(Refusal::unsupported(format!("this operand of type {}", value.ty())));
            }
        };
        self.constants.insert(value, constant);
        Ok(constant)
    }

    fn aggregate(&mut self, value: Value<'m>, ty: Ty) -> Result<Val> {
        let before = self.body.code.len();
        let members = self.members_of(value, ty)?;
        if self.body.code.len() != before {
            return Ok(self.compose(ty, &members));
        }
        let constant = self.composite(ty, &members);
        self.constants.insert(value, constant);
        Ok(constant)
    }

    pub(super) fn members_of(&mut self, value: Value<'m>, ty: Ty) -> Result<Vec<Val>> {
        let member = |(element, index)| {
            let member = self.types.member(ty, index).ok_or_else(|| Refusal::unsupported("this constant"))?;
            self.constituent(element, member)
        };
        value.elements().zip(0..).map(member).collect()
    }

    /// A constant as a member of another, or as an initializer. A variable is no constant, but a cast of it is.
    pub(super) fn constituent(&mut self, value: Value<'m>, ty: Ty) -> Result<Val> {
        let operand = self.operand_as(value, ty)?;
        let is_address =
            self.types.storage_class(ty).is_some() && !matches!(value.kind(), ValueKind::Zero | ValueKind::Undefined);
        let is_cast = self.globals.specialized.contains(&operand.id);
        Ok(if is_address && !is_cast { self.emit(Op::Bitcast, ty, &[operand.id]) } else { operand })
    }

    /// A constant made of constants.
    pub(super) fn composite(&mut self, ty: Ty, members: &[Val]) -> Val {
        let ids: Vec<_> = members.iter().map(|member| member.id).collect();
        let is_specialized = ids.iter().any(|id| self.globals.specialized.contains(id));
        let op = if is_specialized { Op::SpecConstantComposite } else { Op::ConstantComposite };
        let constant = self.interned(op, ty, &ids);
        if op == Op::SpecConstantComposite {
            self.globals.specialized.insert(constant.id);
        }
        constant
    }

    pub(super) fn interned(&mut self, op: Op, ty: Ty, operands: &[u32]) -> Val {
        let type_id = self.value_type_id(ty);
        Val { id: self.writer.intern(op, Some(type_id), operands), ty }
    }

    pub(super) fn null(&mut self, ty: Ty) -> Val {
        match self.types.kind(ty) {
            Kind::Int(_) | Kind::Float(_) => self.number_from(ty, |_| 0),
            _ => self.interned(Op::ConstantNull, ty, &[]),
        }
    }

    pub(super) fn undefined(&mut self, ty: Ty) -> Val {
        self.interned(Op::Undef, ty, &[])
    }

    /// An integer, or a vector with it in each lane. It wraps or extends to the type's width.
    pub(super) fn int(&mut self, ty: Ty, value: impl Into<i128>) -> Val {
        let value = value.into();
        self.number_from(ty, |index| {
            let bytes = (value >> (64 * index).min(127)).to_le_bytes();
            u64::from_le_bytes(bytes.as_chunks().0[0])
        })
    }

    pub(super) fn word(&mut self, value: u32) -> Val {
        let ty = self.types.int(32);
        self.int(ty, value)
    }

    /// The integer of type `ty` that has only its top bit set.
    pub(super) fn sign_bit(&mut self, ty: Ty) -> Val {
        let top = self.types.bits(ty) - 1;
        self.number_from(ty, |index| u64::from(index == top / 64) << (top % 64))
    }

    /// The float 1.0, or a vector of it.
    pub(super) fn one(&mut self, ty: Ty) -> Val {
        let bits = match self.types.kind(self.types.scalar(ty)) {
            Kind::Float(FloatKind::Half) => 0x3C00,
            Kind::Float(FloatKind::BFloat) => 0x3F80,
            Kind::Float(FloatKind::Single) => 1_f32.to_bits().into(),
            _ => 1_f64.to_bits(),
        };
        self.int(ty, bits)
    }

    /// A number, or a vector with it in each lane, from its 64-bit limbs.
    pub(super) fn number_from(&mut self, ty: Ty, limb: impl Fn(u32) -> u64) -> Val {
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
            self.integers.insert(number.id, limb(0));
        }
        match self.types.lanes(ty) {
            Some(lanes) => self.interned(Op::ConstantComposite, ty, &vec![number.id; lanes as usize]),
            None => number,
        }
    }

    /// The bits of a scalar constant, if they fit 64.
    pub(super) fn known(&self, value: Val) -> Option<u64> {
        self.integers.get(&value.id).copied()
    }

    /// An argument that must be a constant of 32 bits, as a literal.
    pub(super) fn literal(&self, value: Val) -> Result<u32> {
        let literal = self.known(value).and_then(|value| value.try_into().ok());
        literal.ok_or_else(|| Refusal::unsupported("a variable where SPIR-V takes only a constant"))
    }
}
