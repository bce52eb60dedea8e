//! LLVM's casts.

use rspirv::spirv::Op;

use super::Lowering;
use crate::llvm::{Instruction, Opcode};
use crate::spirv::build::Val;
use crate::spirv::build::types::Kind;
use crate::spirv::{Refusal, Result};

impl<'m> Lowering<'m, '_, '_> {
    pub(super) fn cast(&mut self, instruction: Instruction<'m>) -> Result<Val> {
        use Opcode::*;
        let opcode = instruction.opcode();
        let is_cast = matches!(
            opcode,
            Trunc
                | ZExt
                | SExt
                | FPTrunc
                | FPExt
                | FPToUI
                | FPToSI
                | UIToFP
                | SIToFP
                | PtrToInt
                | IntToPtr
                | BitCast
                | AddrSpaceCast
        );
        if !is_cast {
            return Err(Refusal::unsupported(format!("the instruction `{}`", format!("{opcode:?}").to_lowercase())));
        }
        let (value, to) = (self.operand(instruction.operand(0))?, self.ty(instruction.value().ty())?);
        match opcode {
            FPTrunc | FPExt => Ok(self.build.lanewise(Op::FConvert, to, &[value])),
            FPToUI | FPToSI => self.build.float_to_int(value, to, opcode == FPToSI),
            UIToFP | SIToFP => self.build.int_to_float(value, to, opcode == SIToFP),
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
            _ => {
                let number = self.build.address_of(value);
                Ok(self.build.resize(number, to, opcode == SExt))
            }
        }
    }
}
