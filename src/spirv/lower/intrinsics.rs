//! LLVM's intrinsics: what each name stands for, and those that are about floats or memory.

use rspirv::spirv::{Capability, Decoration, Op};

use super::Lowering;
use crate::builtins::Intrinsic;
use crate::llvm::{Instruction, Value, ValueKind};
use crate::spirv::build::Val;
use crate::spirv::build::memory::{Access, MAX_ALIGNMENT};
use crate::spirv::build::types::Kind;
use crate::spirv::library::{Call, mismatch};
use crate::spirv::{Result, library};

impl<'m> Lowering<'m, '_, '_> {
    pub(super) fn call_intrinsic(&mut self, instruction: Instruction<'m>, intrinsic: Intrinsic) -> Result<Option<Val>> {
        let first = || instruction.arguments().next().ok_or_else(mismatch);
        // These have arguments that must not be translated: metadata, or strings that only LLVM reads.
        let constant: i8 = match intrinsic {
            Intrinsic::Ignored => return Ok(None),
            Intrinsic::Identity => return self.operand(first()?).map(Some),
            Intrinsic::Lifetime(op) => return self.lifetime(instruction, op).map(|()| None),
            Intrinsic::Constant(value) => value,
            Intrinsic::IsConstant => matches!(first()?.kind(), ValueKind::Scalar | ValueKind::Zero).into(),
            Intrinsic::ObjectSize => {
                i8::from(instruction.arguments().nth(1).and_then(|minimum| minimum.integer()) == Some(1)) - 1
            }
            _ => {
                let call = self.prepare(instruction, None)?;
                let result = self.evaluate(instruction, &call, intrinsic)?;
                result.into_iter().for_each(|result| self.decorate_max_error(instruction, result));
                return Ok(result);
            }
        };
        let ty = self.ty(instruction.value().ty())?;
        Ok(Some(if constant == 0 { self.build.null(ty) } else { self.build.int(ty, constant) }))
    }

    fn decorate_max_error(&mut self, call: Instruction<'m>, result: Val) {
        let error = call.attribute_text("fpbuiltin-max-error").and_then(|text| text.parse::<f32>().ok());
        if let Some(error) = error.filter(|_| self.build.writer.try_hint(Capability::FPMaxErrorINTEL)) {
            self.build.writer.decorate(result.id, Decoration::FPMaxErrorDecorationINTEL, &[error.to_bits()]);
        }
    }

    fn lifetime(&mut self, call: Instruction<'m>, op: Op) -> Result<()> {
        if let Some(slot) = call.arguments().last().filter(|slot| slot.is_alloca()) {
            let slot = self.operand(slot)?;
            self.build.push(op, &[slot.id, 0]);
        }
        Ok(())
    }

    fn evaluate(&mut self, instruction: Instruction<'m>, call: &Call, intrinsic: Intrinsic) -> Result<Option<Val>> {
        let ([value], ty) = (call.first()?, call.result);
        let can_hint = |lowering: &mut Self| lowering.build.writer.try_hint(Capability::ExpectAssumeKHR);
        Ok(Some(match intrinsic {
            Intrinsic::Assume => {
                if self.build.known(value).is_none() && can_hint(self) {
                    self.build.push(Op::AssumeTrueKHR, &[value.id]);
                }
                return Ok(None);
            }
            Intrinsic::Expect if matches!(self.build.types.kind(ty), Kind::Int(..=64)) && can_hint(self) => {
                self.build.emit(Op::ExpectKHR, ty, &call.first::<2>()?.map(|argument| argument.id))
            }
            Intrinsic::Copy { may_overlap } => {
                return self.build.copy_memory(access_of(instruction, 2), call.first()?, may_overlap).map(|()| None);
            }
            Intrinsic::Set => return self.build.set_memory(access_of(instruction, 1), call.first()?).map(|()| None),
            Intrinsic::PointerMask => {
                let address = self.build.address_of(value);
                let masked = self.build.binary(Op::BitwiseAnd, address, call.first::<2>()?[1]);
                self.build.lanewise(Op::ConvertUToPtr, ty, &[masked])
            }
            Intrinsic::Library(op) => self.build.library(op, ty, &call.arguments),
            Intrinsic::Binary(op) => self.build.binary(op, value, call.first::<2>()?[1]),
            Intrinsic::WithExponent(op) => {
                let exponent = self.build.splat(call.first::<2>()?[1], ty);
                let word = self.build.types.int_like(ty, 32);
                let exponent = library::bits::clamp_to(&mut self.build, exponent, word, true);
                self.build.library(op, ty, &[value, exponent])
            }
            Intrinsic::Pair(op) => return library::floats::pair(&mut self.build, call, op),
            Intrinsic::Extreme { library, tie } => {
                library::floats::extreme(&mut self.build, library, tie, value, call.first::<2>()?[1])
            }
            Intrinsic::Canonicalize => {
                let one = self.build.one(ty);
                self.build.binary(Op::FMul, value, one)
            }
            Intrinsic::RoundToInteger(op) => {
                let rounded = self.build.library(op, value.ty, &[value]);
                self.build.float_to_int(rounded, ty, true)?
            }
            Intrinsic::SaturatingConversion { signed } => {
                library::floats::saturating_conversion(&mut self.build, value, ty, signed)?
            }
            Intrinsic::FloatClass => {
                let mask = self.build.literal(call.first::<2>()?[1])?;
                library::floats::float_class(&mut self.build, value, mask)
            }
            Intrinsic::Integer(integer) => library::bits::integer_intrinsic(&mut self.build, call, integer)?,
            Intrinsic::Reduce(&step) => {
                // The two ordered reductions of floats begin with a scalar.
                let lanes: Vec<_> = call.arguments.iter().flat_map(|&argument| self.build.split(argument)).collect();
                return lanes[1..].iter().try_fold(Some(lanes[0]), |total, &lane| {
                    let arguments = [total.ok_or_else(mismatch)?, lane][..].into();
                    self.evaluate(instruction, &Call { arguments, result: ty, is_constant: false }, step)
                });
            }
            _ => value,
        }))
    }
}

/// How a call of `memcpy` or the like accesses its first `pointers` arguments.
fn access_of(call: Instruction<'_>, pointers: u32) -> Access {
    let alignment = |index| call.argument_alignment(index).and_then(|alignment| alignment.try_into().ok()).unwrap_or(1);
    Access {
        alignment: (0..pointers).map(alignment).fold(MAX_ALIGNMENT, u32::min),
        is_volatile: call.arguments().nth(3).and_then(Value::integer) == Some(1),
    }
}
