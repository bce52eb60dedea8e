//! Operations on floats that SPIR-V has no instruction for.

use rspirv::spirv::{Decoration, Op, OpenclStd100Op as Std};

use super::Call;
use crate::spirv::Result;
use crate::spirv::build::types::{Float, Kind, Ty};
use crate::spirv::build::{Builder, Val};

/// The instruction returns one result, and stores the other through its second operand.
pub fn pair(build: &mut Builder<'_, '_>, call: &Call, op: Std) -> Result<Option<Val>> {
    let [value] = call.first()?;
    let second = if op == Std::frexp { build.types.int_like(value.ty, 32) } else { value.ty };
    let slot = build.local_variable(second, None);
    let first = build.extended(op, value.ty, &[value.id, slot.id]);
    let second = build.emit(Op::Load, second, &[slot.id]);
    let Some(stated) = build.types.member(call.result, 1) else {
        // Intel's `sincos` takes a pointer for each result.
        let [_, first_slot, second_slot] = call.first()?;
        for (slot, result) in [(first_slot, first), (second_slot, second)] {
            let slot = build.point_to(slot, result.ty)?;
            build.push(Op::Store, &[slot.id, result.id]);
        }
        return Ok(None);
    };
    let second = build.resize(second, stated, true);
    Ok(Some(build.compose(call.result, &[first, second])))
}

pub fn float_bits(build: &mut Builder<'_, '_>, value: Val) -> Val {
    let ty = build.types.int_like(value.ty, build.types.bits(value.ty));
    build.reinterpret(value, ty)
}

/// `tie` combines the bits of equal operands, which differ only if they are zeros.
pub fn extreme(build: &mut Builder<'_, '_>, library: Std, tie: Op, left: Val, right: Val) -> Val {
    let (left_bits, right_bits) = (float_bits(build, left), float_bits(build, right));
    let tied = build.binary(tie, left_bits, right_bits);
    let (tied, plain) = (build.reinterpret(tied, left.ty), build.library(library, left.ty, &[left, right]));
    let is_tie = build.compare(Op::FOrdEqual, left, right);
    let ordered = build.select(is_tie, tied, plain);
    let (has_nan, nan) = (build.compare(Op::Unordered, left, right), build.binary(Op::FAdd, left, right));
    build.select(has_nan, nan, ordered)
}

pub fn saturating_conversion(build: &mut Builder<'_, '_>, value: Val, ty: Ty, signed: bool) -> Result<Val> {
    let native = build.convertible(ty)?;
    let convert = |build: &mut Builder<'_, '_>, native, row: &[Val]| {
        let number = build.emit(if signed { Op::ConvertFToS } else { Op::ConvertFToU }, native, &[row[0].id]);
        build.writer.decorate(number.id, Decoration::SaturatedConversion, &[]);
        number
    };
    let number = if build.needs_lanes(native, &[]) {
        build.per_lane(native, &[value], convert)
    } else {
        convert(build, native, &[value])
    };
    Ok(super::bits::clamp_to(build, number, ty, signed))
}

/// Tests the bits of a float against the ranges of the classes in `mask`.
pub fn float_class(build: &mut Builder<'_, '_>, value: Val, mask: u32) -> Val {
    let fraction_bits = match build.types.kind(build.types.scalar(value.ty)) {
        Kind::Float(Float::Half) => 10,
        Kind::Float(Float::BFloat) => 7,
        Kind::Float(Float::Single) => 23,
        _ => 52,
    };
    let sign = 1_i128 << (build.types.bits(value.ty) - 1);
    let (normal, quiet) = (1 << fraction_bits, 1 << (fraction_bits - 1));
    let infinity = sign - normal;
    let magnitudes = [(0, 0), (1, normal - 1), (normal, infinity - 1), (infinity, infinity)];
    // From bit 0: signalling and quiet NaN, the negative classes from infinity, the positive ones from zero.
    let nans = [(infinity + 1, infinity + quiet - 1), (infinity + quiet, sign - 1)];
    let negatives = magnitudes.into_iter().rev().map(|(low, high)| (sign + low, sign + high));
    let ranges = nans.into_iter().chain(negatives).chain(magnitudes).zip(0..).filter(|(_, bit)| mask >> bit & 1 == 1);

    let bits = float_bits(build, value);
    let (magnitude, truth) = (build.binary_with(Op::BitwiseAnd, bits, sign - 1), build.types.int_like(value.ty, 1));
    let none = build.int(truth, 0);
    ranges.fold(none, |any, ((low, high), bit)| {
        let distance = build.binary_with(Op::ISub, if bit < nans.len() { magnitude } else { bits }, low);
        let is_inside = build.compare_with(Op::ULessThanEqual, distance, high - low);
        build.binary(Op::BitwiseOr, any, is_inside)
    })
}
