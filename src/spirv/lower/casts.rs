//! LLVM's casts.

use rspirv::spirv::Op;

use super::Lowering;
use crate::llvm::{Instruction, Opcode};
use crate::spirv::build::Val;
use crate::spirv::build::types::Kind;
use crate::spirv::library::conversions;
use crate::spirv::library::conversions::Overflow;
use crate::spirv::{Refusal, Result};

impl<'m> Lowering<'m, '_, '_> {
    pub(super) fn cast(&mut self, instruction: Instruction<'m>) -> Result<Val> {
        use Opcode::*;
        let opcode = instruction.opcode();
        let (value, to) = (self.operand(instruction.operand(0))?, self.ty(instruction.value().ty())?);
        match opcode {
            FPTrunc | FPExt => conversions::float_to_float(&mut self.build, value, to, None),
            FPToUI | FPToSI => {
                let overflow = if self.survey.frozen.contains(instruction.value()) {
                    Overflow::Saturates
                } else {
                    Overflow::Undefined
                };
                Ok(conversions::float_to_int(&mut self.build, value, to, opcode == FPToSI, overflow))
            }
            UIToFP | SIToFP => conversions::int_to_float(&mut self.build, value, to, opcode == SIToFP, None),
            IntToPtr => {
                let size = self.build.size_type();
                let size = self.build.types.like(to, size);
                let address = self.build.resize(value, size, false);
                Ok(self.build.lanewise(Op::ConvertUToPtr, to, &[address]))
            }
            BitCast if instruction.value().ty() == instruction.operand(0).ty() => Ok(value),
            BitCast => Ok(self.build.reinterpret(value, to)),
            AddrSpaceCast => Ok(match self.build.types.kind(to) {
                Kind::Pointer(class, _) => self.build.move_to(value, class),
                _ => self.build.per_lane(to, &[value], |build, to, row| {
                    build.types.storage_class(to).map_or(row[0], |class| build.move_to(row[0], class))
                }),
            }),
            Trunc | ZExt | SExt | PtrToInt => {
                let number = self.build.address_of(value);
                Ok(self.build.resize(number, to, opcode == SExt))
            }
            _ => Err(Refusal::unsupported(format!("the instruction `{}`", format!("{opcode:?}").to_lowercase()))),
        }
    }
}
