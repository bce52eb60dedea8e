//! Conversions between floats and integers of every width.

use rspirv::spirv::{FPRoundingMode, Op, OpenclStd100Op as Std};

use crate::builtins::Postfix;
use crate::spirv::build::types::{Float, Ty};
use crate::spirv::build::{Builder, Val};
use crate::spirv::{Refusal, Result};

/// What becomes of a float that the integer type cannot hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overflow {
    Undefined,
    /// It gives the nearest value, and NaN gives 0.
    Saturates,
}

/// An instruction of conversion, with a rounding mode or with its own.
fn convert(build: &mut Builder<'_, '_>, op: Op, to: Ty, value: Val, postfix: Postfix) -> Val {
    build.natively(to, &[value], &|build, to, operands| {
        let result = build.emit(op, to, &[operands[0].id]);
        super::numbers::decorate_conversion(build, op, result, postfix);
        result
    })
}

fn rounded(rounding: Option<FPRoundingMode>) -> Postfix {
    Postfix { rounding, ..Postfix::default() }
}

/// The native integer type that conversions with floats go through.
fn container(build: &mut Builder<'_, '_>, ty: Ty) -> Ty {
    if build.types.bits(ty) == 1 { build.types.int_like(ty, 32) } else { build.types.container(ty) }
}

/// Converts to a bfloat by way of a float that is rounded to odd: toward zero, and with the last bit set if that was
/// inexact. The second rounding then gives what a single one would.
fn to_bfloat(
    build: &mut Builder<'_, '_>,
    [op, back]: [Op; 2],
    value: Val,
    rounding: Option<FPRoundingMode>,
) -> Result<Val> {
    if rounding.is_some_and(|mode| mode != FPRoundingMode::RTE) {
        return Err(Refusal::unsupported("a directed rounding to bfloat"));
    }
    let float = build.types.float_like(value.ty, Float::Single);
    if value.ty == float {
        return Ok(build.round_to_bfloat(value));
    }
    let cut = convert(build, op, float, value, rounded(Some(FPRoundingMode::RTZ)));
    let again = build.lanewise(back, value.ty, &[cut]);
    let is_inexact = build.compare(if op == Op::FConvert { Op::FOrdNotEqual } else { Op::INotEqual }, again, value);
    let bits = build.float_bits(cut);
    let last = build.resize(is_inexact, bits.ty, false);
    let odd = build.binary(Op::BitwiseOr, bits, last);
    let odd = build.reinterpret(odd, float);
    Ok(build.round_to_bfloat(odd))
}

pub fn float_to_float(
    build: &mut Builder<'_, '_>,
    value: Val,
    to: Ty,
    rounding: Option<FPRoundingMode>,
) -> Result<Val> {
    let value = build.widen_bfloat(value);
    match build.types.float(to) {
        _ if value.ty == to => Ok(value),
        Some(Float::BFloat) => to_bfloat(build, [Op::FConvert; 2], value, rounding),
        _ => Ok(convert(build, Op::FConvert, to, value, rounded(rounding))),
    }
}

pub fn int_to_float(
    build: &mut Builder<'_, '_>,
    value: Val,
    to: Ty,
    signed: bool,
    rounding: Option<FPRoundingMode>,
) -> Result<Val> {
    if build.types.bits(value.ty) > 64 {
        return from_wide(build, value, to, signed, rounding);
    }
    let native = container(build, value.ty);
    let number = build.resize(value, native, signed);
    let ops = if signed { [Op::ConvertSToF, Op::ConvertFToS] } else { [Op::ConvertUToF, Op::ConvertFToU] };
    match build.types.float(to) {
        Some(Float::BFloat) => to_bfloat(build, ops, number, rounding),
        _ => Ok(convert(build, ops[0], to, number, rounded(rounding))),
    }
}

/// Converts the highest 64 bits that matter, with the last one set if any below it is, and scales the result.
fn from_wide(
    build: &mut Builder<'_, '_>,
    value: Val,
    to: Ty,
    signed: bool,
    rounding: Option<FPRoundingMode>,
) -> Result<Val> {
    let (long, word, bits) = (build.types.int_like(to, 64), build.types.int_like(to, 32), build.types.bits(value.ty));
    let significant = if signed {
        let sign = build.binary_with(Op::ShiftRightArithmetic, value, bits - 1);
        let magnitude = build.binary(Op::BitwiseXor, value, sign);
        build.binary_with(Op::ShiftLeftLogical, magnitude, 1)
    } else {
        value
    };
    let (zeros, most) = (super::bits::leading_zeros(build, significant), build.int(value.ty, bits - 64));
    let zeros = super::bits::choose(build, Op::ULessThan, zeros, most);
    let shift = build.binary(Op::ISub, most, zeros);
    let top = build.binary(if signed { Op::ShiftRightArithmetic } else { Op::ShiftRightLogical }, value, shift);
    let restored = build.binary(Op::ShiftLeftLogical, top, shift);
    let is_inexact = build.compare(Op::INotEqual, restored, value);
    let (top, last) = (build.resize(top, long, false), build.resize(is_inexact, long, false));
    let (top, exponent) = (build.binary(Op::BitwiseOr, top, last), build.resize(shift, word, false));
    if rounding.is_some_and(|mode| mode != FPRoundingMode::RTE) {
        return Err(Refusal::unsupported(format!("a directed rounding of a {bits}-bit integer")));
    }
    let float = int_to_float(build, top, to, signed, None)?;
    Ok(build.library(Std::ldexp, to, &[float, exponent]))
}

pub fn float_to_int(build: &mut Builder<'_, '_>, value: Val, to: Ty, signed: bool, overflow: Overflow) -> Val {
    let op = if signed { Op::ConvertFToS } else { Op::ConvertFToU };
    let number = if build.types.bits(to) > 64 {
        to_wide(build, value, to, signed)
    } else {
        let (native, saturates) = (container(build, to), overflow == Overflow::Saturates);
        let number = convert(build, op, native, value, Postfix { saturates, ..Postfix::default() });
        if !saturates {
            return build.resize(number, to, signed);
        }
        super::bits::clamp_to(build, number, to, signed)
    };
    // OpenCL says that NaN saturates to 0, and Intel's CPU driver does not do that.
    let (is_nan, zero) = (build.compare(Op::Unordered, value, value), build.int(to, 0));
    build.select(is_nan, zero, number)
}

/// Scales the magnitude into 64 bits, converts that, and shifts it back. It saturates.
fn to_wide(build: &mut Builder<'_, '_>, value: Val, to: Ty, signed: bool) -> Val {
    let (long, word, bits) = (build.types.int_like(to, 64), build.types.int_like(to, 32), build.types.bits(to));
    let value = build.widen_bfloat(value);
    let (magnitude, zero) = (build.library(Std::fabs, value.ty, &[value]), build.null(value.ty));
    let (exponent, kept) = (build.library(Std::ilogb, word, &[magnitude]), build.int(word, 63));
    let at_least_kept = build.library(Std::s_max, word, &[exponent, kept]);
    let (shift, scale) = (build.binary(Op::ISub, at_least_kept, kept), build.binary(Op::ISub, kept, at_least_kept));
    let scaled = build.library(Std::ldexp, value.ty, &[magnitude, scale]);
    let top = build.lanewise(Op::ConvertFToU, long, &[scaled]);
    let (top, shift) = (build.resize(top, to, false), build.resize(shift, to, false));
    let (number, is_negative) =
        (build.binary(Op::ShiftLeftLogical, top, shift), build.compare(Op::FOrdLessThan, value, zero));
    let (lowest, highest) = super::bits::range_of(build, to, signed);
    let negative = if signed { build.negate(number) } else { lowest };
    let (fitting, bound) = (build.select(is_negative, negative, number), build.select(is_negative, lowest, highest));
    let overflows = build.compare_with(Op::SGreaterThanEqual, exponent, bits - u32::from(signed));
    build.select(overflows, bound, fitting)
}
