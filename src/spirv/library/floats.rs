//! Operations on floats that SPIR-V has no instruction for.

use rspirv::spirv::{Op, OpenclStd100Op as Std};

use crate::builtins::Extreme;
use crate::spirv::build::types::Float;
use crate::spirv::build::{Builder, Val};

/// Both results of an instruction that returns one, and stores the other through its second operand.
pub fn pair(build: &mut Builder<'_, '_>, op: Std, value: Val) -> [Val; 2] {
    let second = if op == Std::frexp { build.types.int_like(value.ty, 32) } else { value.ty };
    if build.needs_lanes(value.ty, &[]) {
        let pairs: Vec<_> = build.split(value).into_iter().map(|lane| pair(build, op, lane)).collect();
        let column = |index: usize| pairs.iter().map(|pair| pair[index]).collect::<Vec<_>>();
        return [build.compose(value.ty, &column(0)), build.compose(second, &column(1))];
    }
    if build.types.float(value.ty) == Some(Float::BFloat) {
        let wide = build.widen_bfloat(value);
        return pair(build, op, wide)
            .map(|result| if result.ty == wide.ty { build.round_to_bfloat(result) } else { result });
    }
    let slot = build.local_variable(second, None);
    [build.extended(op, value.ty, &[value.id, slot.id]), build.emit(Op::Load, second, &[slot.id])]
}

/// The lesser or the greater of two floats, where -0 is below +0.
pub fn extreme(build: &mut Builder<'_, '_>, Extreme { is_greater, nan_wins }: Extreme, left: Val, right: Val) -> Val {
    // The bits of equal operands differ only if they are zeros.
    let (library, tie) = if is_greater { (Std::fmax, Op::BitwiseAnd) } else { (Std::fmin, Op::BitwiseOr) };
    let (left_bits, right_bits) = (build.float_bits(left), build.float_bits(right));
    let tied = build.binary(tie, left_bits, right_bits);
    let (tied, plain) = (build.reinterpret(tied, left.ty), build.library(library, left.ty, &[left, right]));
    let is_tie = build.compare(Op::FOrdEqual, left, right);
    let ordered = build.select(is_tie, tied, plain);
    if !nan_wins {
        return ordered;
    }
    let (has_nan, nan) = (build.compare(Op::Unordered, left, right), build.binary(Op::FAdd, left, right));
    build.select(has_nan, nan, ordered)
}

/// Tests the bits of a float against the ranges of the classes in `mask`.
pub fn float_class(build: &mut Builder<'_, '_>, value: Val, mask: u32) -> Val {
    let fraction_bits = build.types.float(value.ty).map_or(1, Float::fraction_bits);
    let sign = 1_i128 << (build.types.bits(value.ty) - 1);
    let (normal, quiet) = (1 << fraction_bits, 1 << (fraction_bits - 1));
    let infinity = sign - normal;
    let magnitudes = [(0, 0), (1, normal - 1), (normal, infinity - 1), (infinity, infinity)];
    // From bit 0: signalling and quiet NaN, the negative classes from infinity, the positive ones from zero.
    let nans = [(infinity + 1, infinity + quiet - 1), (infinity + quiet, sign - 1)];
    let negatives = magnitudes.into_iter().rev().map(|(low, high)| (sign + low, sign + high));
    let ranges = nans.into_iter().chain(negatives).chain(magnitudes).zip(0..).filter(|(_, bit)| mask >> bit & 1 == 1);

    let bits = build.float_bits(value);
    let (magnitude, truth) = (build.binary_with(Op::BitwiseAnd, bits, sign - 1), build.types.int_like(value.ty, 1));
    let none = build.int(truth, 0);
    ranges.fold(none, |any, ((low, high), bit)| {
        let distance = build.binary_with(Op::ISub, if bit < nans.len() { magnitude } else { bits }, low);
        let is_inside = build.compare_with(Op::ULessThanEqual, distance, high - low);
        build.binary(Op::BitwiseOr, any, is_inside)
    })
}
