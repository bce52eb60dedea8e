//! Operands, and the constants among them.

use rspirv::spirv::Op;

use super::Lowering;
use crate::llvm::{Value, ValueKind};
use crate::spirv::build::Val;
use crate::spirv::build::types::Ty;
use crate::spirv::{Refusal, Result};
use crate::survey;

impl<'m> Lowering<'m, '_, '_> {
    pub fn operand(&mut self, value: Value<'m>) -> Result<Val> {
        if let Some(&known) = self.frame.locals.get(&value).or_else(|| self.symbols.constants.get(&value)) {
            return Ok(known);
        }
        self.nested(|lowering| lowering.constant(value))
    }

    /// An operand as a value of the type `ty`, from which its own may differ in the pointee.
    pub(super) fn operand_as(&mut self, value: Value<'m>, ty: Ty) -> Result<Val> {
        if value.ty().is_pointer() {
            match value.kind() {
                ValueKind::Zero => return Ok(self.build.null(ty)),
                ValueKind::Undefined => return Ok(self.undefined_for(value, ty)),
                _ => {}
            }
        }
        let operand = self.operand(value)?;
        self.build.coerce(operand, ty)
    }

    /// What a value is where LLVM leaves it open.
    pub(super) fn undefined_for(&mut self, value: Value<'m>, ty: Ty) -> Val {
        if self.survey.frozen.contains(value) { self.build.null(ty) } else { self.build.undefined(ty) }
    }

    /// A value that comes from where its spare bits, and its being defined, are not this module's to say.
    pub(super) fn admit(&mut self, source: Value<'m>, value: Val) -> Result<Val> {
        let value = if self.survey.frozen.distrusts(source) { self.build.hide(value) } else { value };
        self.build.clean(value)
    }

    fn constant(&mut self, value: Value<'m>) -> Result<Val> {
        let ty = self.ty(value.ty())?;
        let constant = match value.kind() {
            ValueKind::Scalar => self.build.number_from(ty, |index| value.word(index).unwrap_or(0)),
            ValueKind::Zero => self.build.null(ty),
            ValueKind::Undefined => self.undefined_for(value, ty),
            // These may become instructions, which hold only where they stand.
            ValueKind::Aggregate => return self.aggregate(value, ty),
            ValueKind::Expression(expression) => return self.compute(expression),
            ValueKind::Variable(global) => return self.variable(global),
            ValueKind::Alias(target) => return self.operand(target),
            ValueKind::Function(function) if survey::is_block(function) => self.build.null(ty),
            ValueKind::Function(function) => self.function_address(function, ty)?,
            ValueKind::Argument | ValueKind::Instruction(_) | ValueKind::Other => {
                return Err(Refusal::unsupported(format!("this operand of type {}", value.ty())));
            }
        };
        self.symbols.constants.insert(value, constant);
        Ok(constant)
    }

    fn aggregate(&mut self, value: Value<'m>, ty: Ty) -> Result<Val> {
        let before = self.build.sink.code.len();
        let members = self.members_of(value, ty)?;
        if self.build.sink.code.len() != before {
            return Ok(self.build.compose(ty, &members));
        }
        let constant = self.build.composite(ty, &members);
        self.symbols.constants.insert(value, constant);
        Ok(constant)
    }

    pub(super) fn members_of(&mut self, value: Value<'m>, ty: Ty) -> Result<Vec<Val>> {
        let member = |(element, index)| {
            let member = self.build.types.member(ty, index).ok_or_else(|| Refusal::unsupported("this constant"))?;
            self.constituent(element, member)
        };
        value.elements().zip(0..).map(member).collect()
    }

    /// A constant as a member of another, or as an initializer. A variable is no constant, but a cast of it is.
    pub(super) fn constituent(&mut self, value: Value<'m>, ty: Ty) -> Result<Val> {
        let operand = self.operand_as(value, ty)?;
        let is_address = self.build.types.storage_class(ty).is_some()
            && !matches!(value.kind(), ValueKind::Zero | ValueKind::Undefined);
        let is_cast = self.build.pool.specialized.contains(&operand.id);
        Ok(if is_address && !is_cast { self.build.emit(Op::Bitcast, ty, &[operand.id]) } else { operand })
    }
}
