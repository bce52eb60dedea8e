//! The built-ins that work on numbers: work-item queries, math, conversions and tests.

use rspirv::spirv::{Capability, Decoration, Op, OpenclStd100Op as Std, PackedVectorFormat, StorageClass};

use super::{Call, mismatch};
use crate::builtins::{Class, Postfix, Query};
use crate::grammar;
use crate::spirv::Result;
use crate::spirv::build::arithmetic::{Ids, ids};
use crate::spirv::build::types::Kind;
use crate::spirv::build::{Builder, Val};

const DIMENSIONS: u32 = 3;

pub fn work_item(build: &mut Builder<'_, '_>, call: &Call, variable: Query, beyond: u64) -> Result<Val> {
    let Some(&dimension) = call.arguments.first() else { return build.read_built_in(variable, call.result) };
    let ty = build.types.get(Kind::Vector(call.result, DIMENSIONS));
    Ok(match build.known(dimension).map(u32::try_from) {
        Some(Ok(index @ ..DIMENSIONS)) => {
            build.read_built_in(variable, ty).map(|all| build.extract(all, call.result, index))?
        }
        Some(_) => build.int(call.result, beyond),
        None => {
            let (all, exists) =
                (build.read_built_in(variable, ty)?, build.compare_with(Op::ULessThan, dimension, DIMENSIONS));
            let (zero, beyond) = (build.int(dimension.ty, 0), build.int(call.result, beyond));
            let index = build.select(exists, dimension, zero);
            let value = build.emit(Op::VectorExtractDynamic, call.result, &[all.id, index.id]);
            build.select(exists, value, beyond)
        }
    })
}

pub fn call_library(build: &mut Builder<'_, '_>, call: &Call, op: Std, literal: Option<u32>) -> Result<Val> {
    use Std::*;
    let mut arguments = call.arguments.clone();
    let takes_literal =
        matches!(op, vloadn | vload_halfn | vloada_halfn | vstore_half_r | vstore_halfn_r | vstorea_halfn_r);
    let literal = match literal {
        None if takes_literal => Some(build.literal(arguments.pop().ok_or_else(mismatch)?)?),
        literal => literal,
    };
    if op == printf {
        let format = arguments.first_mut().ok_or_else(mismatch)?;
        *format = build.as_bytes(*format)?;
        if build.types.storage_class(format.ty) != Some(StorageClass::UniformConstant) {
            build.writer.require(grammar::ANY_FORMAT)?;
        }
        // Drivers know a string for `%s` by its pointee.
        for argument in &mut arguments[1..] {
            if build.types.storage_class(argument.ty).is_some() {
                *argument = build.as_bytes(*argument)?;
            }
        }
    }
    // OpenCL C has forms such as `min(float4, float)`, and SPIR-V does not.
    let takes_scalars =
        matches!(op, fmin | fmax | fmin_common | fmax_common | fclamp | mix | step | smoothstep | ldexp)
            || matches!(op, s_min | u_min | s_max | u_max | s_clamp | u_clamp);
    if takes_scalars {
        arguments.iter_mut().for_each(|argument| *argument = build.splat(*argument, call.result));
    }
    let mut operands = ids(&arguments);
    operands.extend(literal);
    Ok(build.extended(op, call.result, &operands))
}

pub fn relational(build: &mut Builder<'_, '_>, call: &Call, op: Op) -> Result<Val> {
    let truth = build.types.int_like(call.result, 1);
    let truth = super::core(build, op, truth, &ids(&call.arguments))?;
    Ok(super::truth_as(build, truth, call.result))
}

pub fn sign_test(build: &mut Builder<'_, '_>, call: &Call, op: Op) -> Result<Val> {
    let [value] = call.first()?;
    let mut truth = build.compare_with(Op::SLessThan, value, 0);
    if build.types.lanes(value.ty).is_some() {
        truth = build.emit(op, build.types.scalar(truth.ty), &[truth.id]);
    }
    Ok(super::truth_as(build, truth, call.result))
}

pub fn convert(build: &mut Builder<'_, '_>, call: &Call, from: Class, to: Class, mut postfix: Postfix) -> Result<Val> {
    let [value] = call.first()?;
    let op = match (from, to) {
        (Class::Other, _) | (_, Class::Other) => return Err(mismatch()),
        _ if from == to && value.ty == call.result => return Ok(value),
        (Class::Float, Class::Float) => Op::FConvert,
        (Class::Float, Class::Signed) => Op::ConvertFToS,
        (Class::Float, Class::Unsigned) => Op::ConvertFToU,
        (Class::Signed, Class::Float) => Op::ConvertSToF,
        (Class::Unsigned, Class::Float) => Op::ConvertUToF,
        _ if !postfix.saturates => return Ok(build.resize(value, call.result, from == Class::Signed)),
        (Class::Signed, Class::Signed) => Op::SConvert,
        (Class::Unsigned, Class::Unsigned) => Op::UConvert,
        (Class::Signed, Class::Unsigned) => Op::SatConvertSToU,
        (Class::Unsigned, Class::Signed) => Op::SatConvertUToS,
    };
    if from != Class::Float && to != Class::Float {
        postfix.rounding = None;
    }
    let result = build.emit(op, call.result, &[value.id]);
    decorate_conversion(build, op, result, postfix);
    Ok(result)
}

pub fn decorate_conversion(build: &mut Builder<'_, '_>, op: Op, result: Val, postfix: Postfix) {
    if postfix.saturates && !matches!(op, Op::SatConvertSToU | Op::SatConvertUToS) {
        build.writer.decorate(result.id, Decoration::SaturatedConversion, &[]);
    }
    if let Some(mode) = postfix.rounding {
        build.writer.decorate(result.id, Decoration::FPRoundingMode, &[mode as u32]);
    }
}

pub fn dot(build: &mut Builder<'_, '_>, call: &Call) -> Result<Val> {
    let [left, right] = call.first()?;
    let op = if build.types.lanes(left.ty).is_some() { Op::Dot } else { Op::FMul };
    Ok(build.emit(op, call.result, &[left.id, right.id]))
}

pub fn integer_dot(build: &mut Builder<'_, '_>, call: &Call, classes: [Class; 2], accumulates: bool) -> Result<Val> {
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
    let is_packed = build.types.lanes(first.ty).is_none();
    require_for_dot(build, first)?;
    operands.extend(is_packed.then_some(PackedVectorFormat::PackedVectorFormat4x8Bit as u32));
    super::core(build, if accumulates { accumulating } else { plain }, call.result, &operands)
}

pub fn require_for_dot(build: &mut Builder<'_, '_>, factor: Val) -> Result<()> {
    build.writer.require(match (build.types.lanes(factor.ty), build.types.bits(factor.ty)) {
        (None, _) => Capability::DotProductInput4x8BitPacked,
        (Some(4), 8) => Capability::DotProductInput4x8Bit,
        _ => Capability::DotProductInputAll,
    })
}

pub fn cast_generic(build: &mut Builder<'_, '_>, call: &Call) -> Result<Val> {
    let [pointer] = call.first()?;
    let (pointer, class) = (build.as_bytes(pointer)?, build.types.storage_class(call.result).ok_or_else(mismatch)?);
    Ok(build.emit(Op::GenericCastToPtrExplicit, call.result, &[pointer.id, class as u32]))
}
