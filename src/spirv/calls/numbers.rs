//! The built-ins that work on numbers: work-item queries, math, conversions and tests.

use rspirv::spirv::{BuiltIn, Capability, Decoration, Op, OpenclStd100Op as Std, PackedVectorFormat, StorageClass};

use super::super::arithmetic::{Ids, ids};
use super::super::types::Kind;
use super::{Call, Generator, Result, Val, mismatch};
use crate::builtins::{Class, Postfix};

const DIMENSIONS: u32 = 3;

impl<'m> Generator<'m, '_> {
    pub(super) fn work_item(&mut self, call: &Call<'m>, variable: BuiltIn, beyond: u64) -> Result<Val> {
        let Some(&dimension) = call.arguments.first() else { return self.read_built_in(variable, call.result) };
        let ty = self.types.get(Kind::Vector(call.result, DIMENSIONS));
        Ok(match self.known(dimension).map(u32::try_from) {
            Some(Ok(index @ ..DIMENSIONS)) => {
                self.read_built_in(variable, ty).map(|all| self.extract(all, call.result, index))?
            }
            Some(_) => self.int(call.result, beyond),
            None => {
                let (all, exists) =
                    (self.read_built_in(variable, ty)?, self.compare_with(Op::ULessThan, dimension, DIMENSIONS));
                let (zero, beyond) = (self.int(dimension.ty, 0), self.int(call.result, beyond));
                let index = self.select(exists, dimension, zero);
                let value = self.emit(Op::VectorExtractDynamic, call.result, &[all.id, index.id]);
                self.select(exists, value, beyond)
            }
        })
    }

    pub(super) fn call_library(&mut self, call: &Call<'m>, op: Std, literal: Option<u32>) -> Result<Val> {
        use Std::*;
        let mut arguments = call.arguments.clone();
        let takes_literal =
            matches!(op, vloadn | vload_halfn | vloada_halfn | vstore_half_r | vstore_halfn_r | vstorea_halfn_r);
        let literal = match literal {
            None if takes_literal => Some(self.literal(arguments.pop().ok_or_else(mismatch)?)?),
            literal => literal,
        };
        if op == printf {
            let format = arguments.first_mut().ok_or_else(mismatch)?;
            *format = self.as_bytes(*format)?;
            if self.types.storage_class(format.ty) != Some(StorageClass::UniformConstant) {
                self.writer.require_extension("SPV_EXT_relaxed_printf_string_address_space")?;
            }
            // Drivers know a string for `%s` by its pointee.
            for argument in &mut arguments[1..] {
                if self.types.storage_class(argument.ty).is_some() {
                    *argument = self.as_bytes(*argument)?;
                }
            }
        }
        // OpenCL C has forms such as `min(float4, float)`, and SPIR-V does not.
        let takes_scalars =
            matches!(op, fmin | fmax | fmin_common | fmax_common | fclamp | mix | step | smoothstep | ldexp)
                || matches!(op, s_min | u_min | s_max | u_max | s_clamp | u_clamp);
        if takes_scalars {
            arguments.iter_mut().for_each(|argument| *argument = self.splat(*argument, call.result));
        }
        let mut operands = ids(&arguments);
        operands.extend(literal);
        Ok(self.extended(op, call.result, &operands))
    }

    pub(super) fn relational(&mut self, call: &Call<'m>, op: Op) -> Result<Val> {
        let truth = self.types.int_like(call.result, 1);
        let truth = self.core(op, truth, &ids(&call.arguments))?;
        Ok(self.truth_as(truth, call.result))
    }

    pub(super) fn sign_test(&mut self, call: &Call<'m>, op: Op) -> Result<Val> {
        let [value] = call.first()?;
        let mut truth = self.compare_with(Op::SLessThan, value, 0);
        if self.types.lanes(value.ty).is_some() {
            truth = self.emit(op, self.types.scalar(truth.ty), &[truth.id]);
        }
        Ok(self.truth_as(truth, call.result))
    }

    pub(super) fn convert(&mut self, call: &Call<'m>, from: Class, to: Class, mut postfix: Postfix) -> Result<Val> {
        let [value] = call.first()?;
        let op = match (from, to) {
            (Class::Other, _) | (_, Class::Other) => return Err(mismatch()),
            _ if from == to && value.ty == call.result => return Ok(value),
            (Class::Float, Class::Float) => Op::FConvert,
            (Class::Float, Class::Signed) => Op::ConvertFToS,
            (Class::Float, Class::Unsigned) => Op::ConvertFToU,
            (Class::Signed, Class::Float) => Op::ConvertSToF,
            (Class::Unsigned, Class::Float) => Op::ConvertUToF,
            _ if !postfix.saturates => return Ok(self.resize(value, call.result, from == Class::Signed)),
            (Class::Signed, Class::Signed) => Op::SConvert,
            (Class::Unsigned, Class::Unsigned) => Op::UConvert,
            (Class::Signed, Class::Unsigned) => Op::SatConvertSToU,
            (Class::Unsigned, Class::Signed) => Op::SatConvertUToS,
        };
        if from != Class::Float && to != Class::Float {
            postfix.rounding = None;
        }
        let result = self.emit(op, call.result, &[value.id]);
        self.decorate_conversion(op, result, postfix);
        Ok(result)
    }

    pub(super) fn decorate_conversion(&mut self, op: Op, result: Val, postfix: Postfix) {
        if postfix.saturates && !matches!(op, Op::SatConvertSToU | Op::SatConvertUToS) {
            self.writer.decorate(result.id, Decoration::SaturatedConversion, &[]);
        }
        if let Some(mode) = postfix.rounding {
            self.writer.decorate(result.id, Decoration::FPRoundingMode, &[mode as u32]);
        }
    }

    pub(super) fn dot(&mut self, call: &Call<'m>) -> Result<Val> {
        let [left, right] = call.first()?;
        let op = if self.types.lanes(left.ty).is_some() { Op::Dot } else { Op::FMul };
        Ok(self.emit(op, call.result, &[left.id, right.id]))
    }

    pub(super) fn integer_dot(&mut self, call: &Call<'m>, classes: [Class; 2], accumulates: bool) -> Result<Val> {
        let [first, _] = call.first()?;
        let mut operands: Ids = ids(&call.arguments);
        let [plain, accumulating] = match classes {
            [Class::Signed, Class::Signed] => [Op::SDot, Op::SDotAccSat],
            [Class::Unsigned, Class::Unsigned] => [Op::UDot, Op::UDotAccSat],
            _ => [Op::SUDot, Op::SUDotAccSat],
        };
        if classes == [Class::Unsigned, Class::Signed] {
            operands.swap(0, 1);
        }
        let is_packed = self.types.lanes(first.ty).is_none();
        self.writer.require(if is_packed {
            Capability::DotProductInput4x8BitPacked
        } else {
            Capability::DotProductInput4x8Bit
        })?;
        operands.extend(is_packed.then_some(PackedVectorFormat::PackedVectorFormat4x8Bit as u32));
        self.core(if accumulates { accumulating } else { plain }, call.result, &operands)
    }

    pub(super) fn cast_generic(&mut self, call: &Call<'m>) -> Result<Val> {
        let [pointer] = call.first()?;
        let (pointer, class) = (self.as_bytes(pointer)?, self.types.storage_class(call.result).ok_or_else(mismatch)?);
        Ok(self.emit(Op::GenericCastToPtrExplicit, call.result, &[pointer.id, class as u32]))
    }
}
