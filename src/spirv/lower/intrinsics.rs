//! Calls of LLVM's intrinsics.

use rspirv::spirv::{Capability, FPRoundingMode, Op, OpenclStd100Op as Std};

use super::Lowering;
use crate::builtins::{Constrained, Intrinsic, Masked};
use crate::llvm::{FastMath, Instruction, Node, Value, ValueKind};
use crate::spirv::build::blocks::MAX_ALIGNMENT;
use crate::spirv::build::memory::Access;
use crate::spirv::build::types::{Float, Kind};
use crate::spirv::build::{Builder, Val};
use crate::spirv::library::conversions::Overflow;
use crate::spirv::library::{Call, conversions, mismatch};
use crate::spirv::{Refusal, Result, library};

impl<'m> Lowering<'m, '_, '_> {
    pub(super) fn call_intrinsic(&mut self, instruction: Instruction<'m>, intrinsic: Intrinsic) -> Result<Option<Val>> {
        let first = || instruction.arguments().next().ok_or_else(mismatch);
        // These have arguments that must not be translated: metadata, or strings that only LLVM reads.
        let constant: i8 = match intrinsic {
            Intrinsic::Ignored => return Ok(None),
            Intrinsic::Identity => return self.operand(first()?).map(Some),
            Intrinsic::Annotation => return self.annotate(instruction).map(Some),
            Intrinsic::SaveStack | Intrinsic::RestoreStack if self.grows_stack(instruction) => {
                self.build.writer.require(Capability::VariableLengthArrayINTEL)?;
                let Call { arguments, result, .. } = self.prepare(instruction, None)?;
                let Some(&saved) = arguments.first() else {
                    return Ok(Some(self.build.emit(Op::SaveMemoryINTEL, result, &[])));
                };
                let saved = self.build.as_bytes(saved)?;
                self.build.push(Op::RestoreMemoryINTEL, &[saved.id]);
                return Ok(None);
            }
            Intrinsic::RestoreStack => return Ok(None),
            Intrinsic::SaveStack => 0,
            Intrinsic::Trap => {
                self.trap();
                return Ok(None);
            }
            Intrinsic::Constrained(constrained) => return self.constrained(instruction, constrained),
            Intrinsic::Arrange(arrangement) => {
                let call = self.prepare(instruction, None)?;
                return library::vectors::arrange(&mut self.build, &call, arrangement).map(Some);
            }
            Intrinsic::Lifetime(op) => return self.lifetime(instruction, op).map(|()| None),
            Intrinsic::Constant(value) => value,
            Intrinsic::IsConstant => matches!(first()?.kind(), ValueKind::Scalar | ValueKind::Zero).into(),
            Intrinsic::ObjectSize => {
                i8::from(instruction.arguments().nth(1).and_then(|minimum| minimum.integer()) == Some(1)) - 1
            }
            _ => {
                let call = self.prepare(instruction, None)?;
                let is_rough = instruction.fast_math().contains(FastMath::APPROXIMATE)
                    && self.build.types.float(call.result) == Some(Float::Single);
                let intrinsic = if is_rough { intrinsic.approximation() } else { intrinsic };
                let result = self.evaluate(instruction, &call, intrinsic)?;
                if let (Intrinsic::Library(_), Some(result)) = (intrinsic, result) {
                    self.decorate_loosely(instruction, result);
                }
                result.map(|result| self.decorate_max_error(instruction, result)).transpose()?;
                return Ok(result);
            }
        };
        let ty = self.ty(instruction.value().ty())?;
        Ok(Some(if constant == 0 { self.build.null(ty) } else { self.build.int(ty, constant) }))
    }

    fn lifetime(&mut self, call: Instruction<'m>, op: Op) -> Result<()> {
        if let Some(slot) = call.arguments().last().filter(|slot| slot.is_alloca()) {
            let slot = self.operand(slot)?;
            self.build.push(op, &[slot.id, 0]);
        }
        Ok(())
    }

    fn pair(&mut self, call: &Call, op: Std) -> Result<Option<Val>> {
        let [first, second] = library::floats::pair(&mut self.build, op, call.first::<1>()?[0]);
        let Some(stated) = self.build.types.member(call.result, 1) else {
            // Intel's `sincos` takes a pointer for each result.
            let [_, first_slot, second_slot] = call.first()?;
            self.build.store(first_slot, first, Access::aligned(1))?;
            return self.build.store(second_slot, second, Access::aligned(1)).map(|()| None);
        };
        let second = self.build.resize(second, stated, true);
        Ok(Some(self.build.compose(call.result, &[first, second])))
    }

    fn masked(&mut self, instruction: Instruction<'m>, call: &Call, masked: Masked) -> Result<Option<Val>> {
        let (mut arguments, place) = (call.arguments.clone(), u8::from(masked.is_store));
        // Up to LLVM 21 the alignment is an argument, after the address.
        let stated = (arguments.len() == 4).then(|| arguments.remove(usize::from(place) + 1));
        let alignment =
            stated.and_then(|stated| self.build.known(stated)).or(instruction.argument_alignment(place.into()));
        let access = Access::aligned(alignment.and_then(|alignment| alignment.try_into().ok()).unwrap_or(1).max(1));
        let [first, second, third] = *arguments.first_chunk().ok_or_else(mismatch)?;
        let operands = if masked.is_store { [second, third, first] } else { [first, second, third] };
        library::masked::access(&mut self.build, masked, operands, access)
    }

    /// No device raises exceptions, and the dynamic rounding mode is always to the nearest.
    fn constrained(&mut self, instruction: Instruction<'m>, constrained: Constrained) -> Result<Option<Val>> {
        let call = self.prepare(instruction, None)?;
        let ([value], ty) = (call.first()?, call.result);
        let first_word = instruction.arguments().find_map(Value::as_metadata).map_or(&[][..], Node::bytes);
        let mode = match first_word {
            b"round.towardzero" => Some(FPRoundingMode::RTZ),
            b"round.upward" => Some(FPRoundingMode::RTP),
            b"round.downward" => Some(FPRoundingMode::RTN),
            b"round.tonearestaway" => return Err(Refusal::unsupported("rounding ties away from zero")),
            _ => None,
        };
        let build = &mut self.build;
        let arithmetic = |build: &mut Builder<'_, '_>, op, left, right| match mode.filter(|_| op != Op::FRem) {
            Some(mode) => library::rounding::directed(build, op, left, right, mode),
            None => Ok(build.binary(op, left, right)),
        };
        let result = match constrained {
            Constrained::Op(Op::FConvert) => conversions::float_to_float(build, value, ty, mode)?,
            Constrained::Op(op @ (Op::ConvertSToF | Op::ConvertUToF)) => {
                conversions::int_to_float(build, value, ty, op == Op::ConvertSToF, mode)?
            }
            Constrained::Op(op @ (Op::ConvertFToS | Op::ConvertFToU)) => {
                conversions::float_to_int(build, value, ty, op == Op::ConvertFToS, Overflow::Undefined)
            }
            Constrained::Op(op) => arithmetic(build, op, value, call.first::<2>()?[1])?,
            Constrained::MultiplyAdd => {
                let [left, right, addend] = call.first()?;
                let product = arithmetic(build, Op::FMul, left, right)?;
                let product = build.hide(product);
                arithmetic(build, Op::FAdd, product, addend)?
            }
            Constrained::Compare => {
                let op = super::instructions::float_comparison_named(first_word).ok_or_else(mismatch)?;
                build.compare(op, value, call.first::<2>()?[1])
            }
            _ if mode.is_some() => return Err(Refusal::unsupported("a directed rounding of this function")),
            Constrained::Plain(&intrinsic) => return self.evaluate(instruction, &call, intrinsic),
            Constrained::Library(op) => return self.evaluate(instruction, &call, Intrinsic::Library(op)),
        };
        Ok(Some(result))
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
                return self.build.copy_memory(block_access(instruction, 2), call.first()?, may_overlap).map(|()| None);
            }
            Intrinsic::Set => return self.build.set_memory(block_access(instruction, 1), call.first()?).map(|()| None),
            Intrinsic::PointerMask => {
                let address = self.build.address_of(value);
                let masked = self.build.binary(Op::BitwiseAnd, address, call.first::<2>()?[1]);
                self.build.lanewise(Op::ConvertUToPtr, ty, &[masked])
            }
            Intrinsic::Library(Std::fma) if self.build.types.float(ty) == Some(Float::BFloat) => {
                library::rounding::bfloat_fma(&mut self.build, call.first()?)
            }
            // SPIR-V has an instruction for it, and icpx allows that, but Intel's CPU driver refuses a module with one.
            Intrinsic::Fence => self.build.hide(value),
            Intrinsic::Masked(masked) => return self.masked(instruction, call, masked),
            Intrinsic::HalfInInteger => {
                let half = self.build.types.get(Kind::Float(Float::Half));
                if self.build.types.is_float(ty) {
                    let value = self.build.reinterpret(value, half);
                    conversions::float_to_float(&mut self.build, value, ty, None)?
                } else {
                    let value = conversions::float_to_float(&mut self.build, value, half, None)?;
                    self.build.reinterpret(value, ty)
                }
            }
            Intrinsic::SineAndCosineOfPi => {
                let pair = [Std::sinpi, Std::cospi].map(|op| self.build.library(op, value.ty, &[value]));
                self.build.compose(ty, &pair)
            }
            Intrinsic::Library(op) => self.build.library(op, ty, &call.arguments),
            Intrinsic::Binary(op) => self.build.binary(op, value, call.first::<2>()?[1]),
            Intrinsic::WithExponent(op) => {
                let exponent = self.build.splat(call.first::<2>()?[1], ty);
                let word = self.build.types.int_like(ty, 32);
                let exponent = library::bits::clamp_to(&mut self.build, exponent, word, true);
                self.build.library(op, ty, &[value, exponent])
            }
            Intrinsic::Pair(op) => return self.pair(call, op),
            Intrinsic::Extreme(extreme) => {
                library::floats::extreme(&mut self.build, extreme, value, call.first::<2>()?[1])
            }
            Intrinsic::Canonicalize => {
                let one = self.build.float(ty, 1.0);
                self.build.binary(Op::FMul, value, one)
            }
            Intrinsic::RoundToInteger(op) => {
                let rounded = self.build.library(op, value.ty, &[value]);
                conversions::float_to_int(&mut self.build, rounded, ty, true, Overflow::Undefined)
            }
            Intrinsic::SaturatingConversion { signed } => {
                conversions::float_to_int(&mut self.build, value, ty, signed, Overflow::Saturates)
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
fn block_access(call: Instruction<'_>, pointers: u32) -> Access {
    let alignment = |index| call.argument_alignment(index).and_then(|alignment| alignment.try_into().ok()).unwrap_or(1);
    Access {
        alignment: (0..pointers).map(alignment).fold(MAX_ALIGNMENT, u32::min),
        is_volatile: call.arguments().nth(3).and_then(Value::integer) == Some(1),
        ..Access::default()
    }
}
