//! The instructions that work on each lane by itself. Where SPIR-V leaves a result undefined, it is garbage.

use rspirv::spirv::{Op, OpenclStd100Op as Library};

use super::memory::GARBAGE;
use super::scalar::{Scalar, float_bits, float_to_integer, integer_to_float};

const UNDEFINED: u128 = u128::from_le_bytes([GARBAGE; 16]);

/// One lane of the result, which has this width. `None` if the instruction is not of this kind.
pub fn core(opcode: Op, operands: &[Scalar], width: u32) -> Option<u128> {
    match *operands {
        [value] => unary(opcode, value, width),
        [left, right] => binary(opcode, left, right)
            .or_else(|| compare(opcode, left, right).map(u128::from))
            .or_else(|| float_binary(opcode, left.float()?, right.float()?, width)),
        [condition, yes, no] if opcode == Op::Select => Some(if condition.bits != 0 { yes.bits } else { no.bits }),
        _ => None,
    }
}

fn unary(opcode: Op, value: Scalar, width: u32) -> Option<u128> {
    Some(match opcode {
        Op::UConvert | Op::ConvertPtrToU | Op::ConvertUToPtr => value.bits,
        Op::PtrCastToGeneric | Op::GenericCastToPtr => value.bits,
        Op::SConvert => value.signed().cast_unsigned(),
        Op::SNegate => value.bits.wrapping_neg(),
        Op::Not | Op::LogicalNot => !value.bits,
        Op::BitCount => value.bits.count_ones().into(),
        Op::BitReverse => value.bits.reverse_bits() >> (128 - value.width),
        Op::FNegate => value.bits ^ 1 << (value.width - 1),
        Op::FConvert => float_bits(value.float()?, width),
        Op::ConvertFToS | Op::ConvertFToU => float_to_integer(value.float()?),
        Op::ConvertSToF => integer_to_float(value.signed(), width),
        Op::ConvertUToF => integer_to_float(value.bits.try_into().ok()?, width),
        Op::IsNan => value.float()?.is_nan().into(),
        Op::IsInf => value.float()?.is_infinite().into(),
        Op::IsFinite => value.float()?.is_finite().into(),
        Op::SignBitSet => (value.signed() < 0).into(),
        _ => return None,
    })
}

pub fn binary(opcode: Op, left: Scalar, right: Scalar) -> Option<u128> {
    let (a, b) = (left.bits, right.bits);
    let signed =
        |divide: fn(i128, i128) -> Option<i128>| divide(left.signed(), right.signed()).map(i128::cast_unsigned);
    let shift = (b < left.width.into()).then_some(b);
    let defined = match opcode {
        Op::IAdd | Op::AtomicIAdd => Some(a.wrapping_add(b)),
        Op::ISub | Op::AtomicISub => Some(a.wrapping_sub(b)),
        Op::IMul => Some(a.wrapping_mul(b)),
        Op::UDiv => a.checked_div(b),
        Op::UMod => a.checked_rem(b),
        Op::SDiv => signed(i128::checked_div),
        Op::SRem => signed(i128::checked_rem),
        Op::SMod => {
            signed(|a, b| a.checked_rem(b).map(|rest| if rest != 0 && (rest < 0) != (b < 0) { rest + b } else { rest }))
        }
        Op::ShiftLeftLogical => shift.map(|by| a << by),
        Op::ShiftRightLogical => shift.map(|by| a >> by),
        Op::ShiftRightArithmetic => shift.map(|by| (left.signed() >> by).cast_unsigned()),
        Op::BitwiseAnd | Op::LogicalAnd | Op::AtomicAnd => Some(a & b),
        Op::BitwiseOr | Op::LogicalOr | Op::AtomicOr => Some(a | b),
        Op::BitwiseXor | Op::AtomicXor => Some(a ^ b),
        Op::AtomicExchange => Some(b),
        _ => return None,
    };
    Some(defined.unwrap_or(UNDEFINED))
}

fn compare(opcode: Op, left: Scalar, right: Scalar) -> Option<bool> {
    let (unsigned, signed) = (left.bits.cmp(&right.bits), left.signed().cmp(&right.signed()));
    Some(match opcode {
        Op::IEqual | Op::LogicalEqual | Op::PtrEqual => unsigned.is_eq(),
        Op::INotEqual | Op::LogicalNotEqual | Op::PtrNotEqual => unsigned.is_ne(),
        Op::ULessThan => unsigned.is_lt(),
        Op::ULessThanEqual => unsigned.is_le(),
        Op::UGreaterThan => unsigned.is_gt(),
        Op::UGreaterThanEqual => unsigned.is_ge(),
        Op::SLessThan => signed.is_lt(),
        Op::SLessThanEqual => signed.is_le(),
        Op::SGreaterThan => signed.is_gt(),
        Op::SGreaterThanEqual => signed.is_ge(),
        _ => return None,
    })
}

fn float_binary(opcode: Op, a: f64, b: f64, width: u32) -> Option<u128> {
    let unordered = a.is_nan() || b.is_nan();
    Some(match opcode {
        Op::FAdd => float_bits(a + b, width),
        Op::FSub => float_bits(a - b, width),
        Op::FMul | Op::VectorTimesScalar => float_bits(a * b, width),
        Op::FDiv => float_bits(a / b, width),
        Op::FRem => float_bits(a % b, width),
        Op::Ordered => (!unordered).into(),
        Op::Unordered => unordered.into(),
        Op::FOrdEqual => (a == b).into(),
        Op::FOrdNotEqual => (a != b && !unordered).into(),
        Op::FOrdLessThan => (a < b).into(),
        Op::FOrdLessThanEqual => (a <= b).into(),
        Op::FOrdGreaterThan => (a > b).into(),
        Op::FOrdGreaterThanEqual => (a >= b).into(),
        Op::FUnordEqual => (a == b || unordered).into(),
        Op::FUnordNotEqual => (a != b).into(),
        Op::FUnordLessThan => (a < b || unordered).into(),
        Op::FUnordLessThanEqual => (a <= b || unordered).into(),
        Op::FUnordGreaterThan => (a > b || unordered).into(),
        Op::FUnordGreaterThanEqual => (a >= b || unordered).into(),
        _ => return None,
    })
}

/// One lane of an OpenCL.std instruction.
pub fn library(function: Library, operands: &[Scalar], width: u32) -> Option<u128> {
    integer_function(function, operands, width).or_else(|| {
        let floats: Option<Vec<_>> = operands.iter().map(|operand| operand.float()).collect();
        Some(float_bits(float_function(function, &floats?)?, width))
    })
}

fn integer_function(function: Library, operands: &[Scalar], width: u32) -> Option<u128> {
    let all = u128::MAX >> (128 - width);
    let saturate = |value: i128| value.clamp(!(all >> 1).cast_signed(), (all >> 1).cast_signed()).cast_unsigned();
    Some(match (function, operands) {
        (Library::s_abs, [a]) => a.signed().unsigned_abs(),
        (Library::u_abs, [a]) => a.bits,
        (Library::clz, [a]) => (a.bits.leading_zeros() - (128 - a.width)).into(),
        (Library::ctz, [a]) => a.bits.trailing_zeros().min(width).into(),
        (Library::popcount, [a]) => a.bits.count_ones().into(),
        (Library::s_min, [a, b]) => a.signed().min(b.signed()).cast_unsigned(),
        (Library::s_max, [a, b]) => a.signed().max(b.signed()).cast_unsigned(),
        (Library::u_min, [a, b]) => a.bits.min(b.bits),
        (Library::u_max, [a, b]) => a.bits.max(b.bits),
        (Library::s_add_sat, [a, b]) => saturate(a.signed().saturating_add(b.signed())),
        (Library::s_sub_sat, [a, b]) => saturate(a.signed().saturating_sub(b.signed())),
        (Library::u_add_sat, [a, b]) => a.bits.saturating_add(b.bits).min(all),
        (Library::u_sub_sat, [a, b]) => a.bits.saturating_sub(b.bits),
        (Library::s_mul_hi, [a, b]) => a.signed().checked_mul(b.signed())?.checked_shr(width)?.cast_unsigned(),
        (Library::u_mul_hi, [a, b]) => a.bits.checked_mul(b.bits)?.checked_shr(width)?,
        (Library::rotate, [a, b]) => {
            let by = u32::try_from(b.bits % u128::from(width)).ok()?;
            a.bits << by | a.bits.unbounded_shr(width - by)
        }
        (Library::s_clamp, [a, low, high]) => a.signed().max(low.signed()).min(high.signed()).cast_unsigned(),
        (Library::u_clamp, [a, low, high]) => a.bits.max(low.bits).min(high.bits),
        (Library::bitselect, [a, b, mask]) => a.bits & !mask.bits | b.bits & mask.bits,
        _ => return None,
    })
}

fn float_function(function: Library, operands: &[f64]) -> Option<f64> {
    Some(match (function, operands) {
        (Library::fabs, [a]) => a.abs(),
        (Library::floor, [a]) => a.floor(),
        (Library::ceil, [a]) => a.ceil(),
        (Library::trunc, [a]) => a.trunc(),
        (Library::round, [a]) => a.round(),
        (Library::rint, [a]) => a.round_ties_even(),
        (Library::sqrt, [a]) => a.sqrt(),
        (Library::sin, [a]) => a.sin(),
        (Library::cos, [a]) => a.cos(),
        (Library::exp, [a]) => a.exp(),
        (Library::log, [a]) => a.ln(),
        (Library::pow, &[a, b]) => a.powf(b),
        (Library::fmod, [a, b]) => a % b,
        (Library::copysign, &[a, b]) => a.copysign(b),
        (Library::fmin | Library::fmin_common, &[a, b]) => a.min(b),
        (Library::fmax | Library::fmax_common, &[a, b]) => a.max(b),
        (Library::fma | Library::mad, &[a, b, c]) => a.mul_add(b, c),
        (Library::fclamp, &[a, low, high]) => a.max(low).min(high),
        _ => return None,
    })
}
