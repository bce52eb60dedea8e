//! Arithmetic on floats that rounds otherwise than the device does.

use rspirv::spirv::{FPRoundingMode, Op, OpenclStd100Op as Std};

use crate::spirv::build::types::Float;
use crate::spirv::build::{Builder, Val};
use crate::spirv::{Refusal, Result};

/// The rounded sum, and exactly what it lacks.
fn two_sum(build: &mut Builder<'_, '_>, left: Val, right: Val) -> (Val, Val) {
    let sum = build.binary(Op::FAdd, left, right);
    let right_part = build.binary(Op::FSub, sum, left);
    let left_part = build.binary(Op::FSub, sum, right_part);
    let errors = [build.binary(Op::FSub, left, left_part), build.binary(Op::FSub, right, right_part)];
    (sum, build.binary(Op::FAdd, errors[0], errors[1]))
}

/// `fma` on bfloats. Their product is exact as a float, and rounding the sum to odd keeps it from being rounded twice.
pub fn bfloat_fma(build: &mut Builder<'_, '_>, operands: [Val; 3]) -> Val {
    let [left, right, addend] = operands.map(|operand| build.widen_bfloat(operand));
    let product = build.binary(Op::FMul, left, right);
    let ((_, error), zero) = (two_sum(build, product, addend), build.null(left.ty));
    let sum = build.library(Std::fma, left.ty, &[left, right, addend]);
    let (infinity, bits) = (build.float(left.ty, f32::INFINITY), build.float_bits(sum));
    let (beyond, last) =
        (build.library(Std::copysign, sum.ty, &[infinity, error]), build.binary_with(Op::BitwiseAnd, bits, 1));
    let (is_inexact, is_even) = (build.compare(Op::FOrdNotEqual, error, zero), build.compare_with(Op::IEqual, last, 0));
    let (moves, odd) =
        (build.binary(Op::BitwiseAnd, is_inexact, is_even), build.library(Std::nextafter, sum.ty, &[sum, beyond]));
    let odd = build.select(moves, odd, sum);
    build.round_to_bfloat(odd)
}

/// A sum, difference, product or quotient in a directed rounding mode.
///
/// SPIR-V has rounding modes only for conversions. So the nearest result moves on by one float if the exact one lies
/// on the mode's side of it. For 1 + 2^-30 toward +inf, the nearest is 1 and the rest is positive, so the result is
/// the float after 1.
pub fn directed(build: &mut Builder<'_, '_>, op: Op, left: Val, right: Val, mode: FPRoundingMode) -> Result<Val> {
    let ty = left.ty;
    if build.types.float(ty) == Some(Float::BFloat) {
        return Err(Refusal::unsupported("a directed rounding to bfloat"));
    }
    let ((nearest, rest), zero) = (with_rest(build, op, left, right), build.null(ty));
    let goal = match mode {
        FPRoundingMode::RTP => build.float(ty, f32::INFINITY),
        FPRoundingMode::RTN => build.float(ty, f32::NEG_INFINITY),
        _ => zero,
    };
    let [rises, falls] = [Op::FOrdGreaterThan, Op::FOrdLessThan].map(|side| {
        let (is_off, is_wanted) = (build.compare(side, rest, zero), build.compare(side, goal, nearest));
        build.binary(Op::BitwiseAnd, is_off, is_wanted)
    });
    let (moves, moved) =
        (build.binary(Op::BitwiseOr, rises, falls), build.library(Std::nextafter, ty, &[nearest, goal]));
    let result = build.select(moves, moved, nearest);
    if mode != FPRoundingMode::RTN || !matches!(op, Op::FAdd | Op::FSub) {
        return Ok(result);
    }
    // Toward -inf, a sum that cancels is -0.
    let [left, right] = [left, right].map(|operand| build.lanewise(Op::FNegate, ty, &[operand]));
    let (mirrored, cancels) = (build.binary(op, left, right), build.compare(Op::FOrdEqual, nearest, zero));
    let signed_zero = build.lanewise(Op::FNegate, ty, &[mirrored]);
    Ok(build.select(cancels, signed_zero, result))
}

/// The nearest result, and a number with the sign of what it lacks: 0 or NaN if it is exact.
fn with_rest(build: &mut Builder<'_, '_>, op: Op, left: Val, right: Val) -> (Val, Val) {
    let ty = left.ty;
    let negate = |build: &mut Builder<'_, '_>, value| build.lanewise(Op::FNegate, ty, &[value]);
    if matches!(op, Op::FAdd | Op::FSub) {
        let right = if op == Op::FSub { negate(build, right) } else { right };
        let (sum, rest) = two_sum(build, left, right);
        // After an overflow that rest is NaN. This one is the opposite infinity, or NaN if an operand was infinite.
        let overshoot = build.binary(Op::FSub, left, sum);
        let (overshoot, is_lost) = (build.binary(Op::FAdd, overshoot, right), build.compare(Op::Unordered, rest, rest));
        return (sum, build.select(is_lost, overshoot, rest));
    }
    // On the fractions alone, the rest cannot underflow.
    let nearest = build.binary(op, left, right);
    let [[left, left_exponent], [right, right_exponent]] =
        [left, right].map(|value| super::floats::pair(build, Std::frexp, value));
    let exponent = build.binary(if op == Op::FMul { Op::IAdd } else { Op::ISub }, left_exponent, right_exponent);
    let scale = build.negate(exponent);
    let scaled = build.library(Std::ldexp, ty, &[nearest, scale]);
    let less = negate(build, scaled);
    if op == Op::FMul {
        return (nearest, build.library(Std::fma, ty, &[left, right, less]));
    }
    let remainder = build.library(Std::fma, ty, &[less, right, left]);
    (nearest, build.binary(Op::FMul, remainder, right))
}
