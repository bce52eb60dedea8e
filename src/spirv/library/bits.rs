//! LLVM's intrinsics on integers. OpenCL.std has some for native widths; the formulas here hold for any width.

use rspirv::spirv::{Op, OpenclStd100Op as Std};

use super::Call;
use crate::builtins::{Formula, Integer};
use crate::spirv::Result;
use crate::spirv::build::types::{Form, Ty};
use crate::spirv::build::{Builder, Val};

pub fn integer_intrinsic(
    build: &mut Builder<'_, '_>,
    call: &Call,
    Integer { formula, signed, library }: Integer,
) -> Result<Val> {
    let [value] = call.first()?;
    let second = || call.first::<2>().map(|[_, second]| second);
    if let Some(op) = library.filter(|_| build.types.form(value.ty) == Form::Native) {
        // `abs`, `ctlz` and `cttz` end in a flag that only allows poison.
        let count = if matches!(formula, Formula::Choose(_) | Formula::Saturating(_)) { 2 } else { 1 };
        return Ok(build.library(op, call.result, &call.arguments[..count]));
    }
    Ok(match formula {
        Formula::Choose(op) => choose(build, op, value, second()?),
        Formula::Abs => {
            let negated = build.negate(value);
            choose(build, Op::SGreaterThan, value, negated)
        }
        Formula::CountOnes => count_ones(build, value),
        Formula::LeadingZeros => leading_zeros(build, value),
        Formula::TrailingZeros => {
            let (inverted, below) = (build.not(value), build.binary_with(Op::ISub, value, 1));
            let zeros = build.binary(Op::BitwiseAnd, inverted, below);
            count_ones(build, zeros)
        }
        Formula::Reverse(group) => reverse(build, value, group),
        Formula::FunnelShift(op) => funnel_shift(build, op, call.first()?),
        Formula::WithOverflow(op) => {
            let pair = with_overflow(build, op, signed, value, second()?);
            build.compose(call.result, &pair)
        }
        Formula::Saturating(op) => saturating(build, op, signed, value, second()?),
        Formula::FixedPoint { divides, saturates } => {
            let [left, right, scale] = call.first()?;
            let (scale, double) =
                (build.literal(scale)?, build.types.int_like(value.ty, 2 * build.types.bits(value.ty) + 1));
            let [left, right] = [left, right].map(|operand| build.resize(operand, double, signed));
            let exact = if divides {
                let scaled = build.binary_with(Op::ShiftLeftLogical, left, scale);
                build.binary(Op::SDiv, scaled, right)
            } else {
                let product = build.binary(Op::IMul, left, right);
                build.binary_with(Op::ShiftRightArithmetic, product, scale)
            };
            if saturates { clamp_to(build, exact, value.ty, signed) } else { build.resize(exact, value.ty, signed) }
        }
        Formula::ThreeWay => {
            let (less, right) = (if signed { Op::SLessThan } else { Op::ULessThan }, second()?);
            let [above, below] = [(right, value), (value, right)].map(|(left, right)| {
                let holds = build.compare(less, left, right);
                build.resize(holds, call.result, false)
            });
            build.binary(Op::ISub, above, below)
        }
    })
}

pub fn leading_zeros(build: &mut Builder<'_, '_>, value: Val) -> Val {
    let steps = std::iter::successors(Some(1_u32), |step| step.checked_mul(2));
    let bits = build.types.bits(value.ty);
    let smeared = steps.take_while(|&step| step < bits).fold(value, |value, step| {
        let shifted = build.binary_with(Op::ShiftRightLogical, value, step);
        build.binary(Op::BitwiseOr, value, shifted)
    });
    let zeros = build.not(smeared);
    count_ones(build, zeros)
}

pub fn choose(build: &mut Builder<'_, '_>, comparison: Op, left: Val, right: Val) -> Val {
    let holds = build.compare(comparison, left, right);
    build.select(holds, left, right)
}

/// An integer as the type `to`, or the nearest value that `to` has.
pub fn clamp_to(build: &mut Builder<'_, '_>, value: Val, to: Ty, signed: bool) -> Val {
    let mut value = value;
    if build.types.bits(to) < build.types.bits(value.ty) {
        let (lowest, highest) = range_of(build, to, signed);
        let comparisons = if signed { [Op::SGreaterThan, Op::SLessThan] } else { [Op::UGreaterThan, Op::ULessThan] };
        for (comparison, bound) in comparisons.into_iter().zip([lowest, highest]) {
            let bound = build.resize(bound, value.ty, signed);
            value = choose(build, comparison, value, bound);
        }
    }
    build.resize(value, to, signed)
}

pub fn range_of(build: &mut Builder<'_, '_>, ty: Ty, signed: bool) -> (Val, Val) {
    let lowest = if signed { build.sign_bit(ty) } else { build.int(ty, 0) };
    (lowest, build.not(lowest))
}

fn count_ones(build: &mut Builder<'_, '_>, value: Val) -> Val {
    match build.types.form(value.ty) {
        Form::Bool => value,
        Form::Native | Form::Narrow => build.library(Std::popcount, value.ty, &[value]),
        Form::Lanes => build.per_lane(value.ty, &[value], |build, _, row| count_ones(build, row[0])),
        Form::Wide => {
            let counts: Vec<_> = build.limbs(value, false).into_iter().map(|limb| count_ones(build, limb)).collect();
            let total = counts[1..].iter().fold(counts[0], |total, &count| build.binary(Op::IAdd, total, count));
            build.resize(total, value.ty, false)
        }
    }
}

/// Swaps neighbouring groups, then neighbouring pairs of them, and so on.
fn reverse(build: &mut Builder<'_, '_>, value: Val, group: u32) -> Val {
    let bits = build.types.bits(value.ty);
    let padded = bits.next_power_of_two();
    let ty = build.types.int_like(value.ty, padded);
    let mut result = build.resize(value, ty, false);
    for step in (group.ilog2()..padded.ilog2()).map(|place| 1_u32 << place) {
        let is_low = |position: u32| u64::from(position & step == 0);
        let lows = build.number_from(ty, |limb| (0..64).map(|bit| is_low(64 * limb + bit) << bit).sum());
        let (low, high) =
            (build.binary(Op::BitwiseAnd, result, lows), build.binary_with(Op::ShiftRightLogical, result, step));
        let (raised, lowered) =
            (build.binary_with(Op::ShiftLeftLogical, low, step), build.binary(Op::BitwiseAnd, high, lows));
        result = build.binary(Op::BitwiseOr, raised, lowered);
    }
    build.bits_at(result, value.ty, padded - bits)
}

fn funnel_shift(build: &mut Builder<'_, '_>, op: Op, [high, low, amount]: [Val; 3]) -> Val {
    let (bits, is_left) = (build.types.bits(high.ty), op == Op::ShiftLeftLogical);
    if high == low && build.types.form(high.ty) == Form::Native {
        let amount = if is_left { amount } else { build.negate(amount) };
        return build.library(Std::rotate, high.ty, &[high, amount]);
    }
    let (kept, entering, opposite) =
        if is_left { (high, low, Op::ShiftRightLogical) } else { (low, high, Op::ShiftLeftLogical) };
    let (amount, rest) = match build.known(amount).map(|amount| amount % u64::from(bits)) {
        _ if bits == 1 => return kept,
        Some(0) => return kept,
        Some(amount) => (build.int(high.ty, amount), build.binary_with(opposite, entering, u64::from(bits) - amount)),
        None => {
            // Two shifts, because one by the whole width is undefined.
            let (amount, last) = (build.binary_with(Op::UMod, amount, bits), build.int(high.ty, bits - 1));
            let (remaining, once) = (build.binary(Op::ISub, last, amount), build.binary_with(opposite, entering, 1));
            (amount, build.binary(opposite, once, remaining))
        }
    };
    let shifted = build.binary(op, kept, amount);
    build.binary(Op::BitwiseOr, shifted, rest)
}

/// The wrapped result, and whether it differs from the true one.
fn with_overflow(build: &mut Builder<'_, '_>, op: Op, signed: bool, left: Val, right: Val) -> [Val; 2] {
    let (result, bits) = (build.binary(op, left, right), build.types.bits(left.ty));
    let overflows = match (op, signed) {
        (Op::IAdd, false) => build.compare(Op::ULessThan, result, left),
        (Op::ISub, false) => build.compare(Op::ULessThan, left, right),
        (Op::IAdd | Op::ISub, true) => {
            let should_fall =
                build.compare_with(if op == Op::IAdd { Op::SLessThan } else { Op::SGreaterThan }, right, 0);
            let fell = build.compare(Op::SLessThan, result, left);
            build.binary(Op::BitwiseXor, should_fall, fell)
        }
        (Op::IMul, _) => {
            let high = high_product(build, signed, left, right);
            let expected = if signed {
                build.binary_with(Op::ShiftRightArithmetic, result, bits - 1)
            } else {
                build.int(left.ty, 0)
            };
            build.compare(Op::INotEqual, high, expected)
        }
        _ => {
            let back =
                build.binary(if signed { Op::ShiftRightArithmetic } else { Op::ShiftRightLogical }, result, right);
            build.compare(Op::INotEqual, back, left)
        }
    };
    [result, overflows]
}

fn high_product(build: &mut Builder<'_, '_>, signed: bool, left: Val, right: Val) -> Val {
    if build.types.form(left.ty) == Form::Native {
        return build.library(if signed { Std::s_mul_hi } else { Std::u_mul_hi }, left.ty, &[left, right]);
    }
    let bits = build.types.bits(left.ty);
    let double = build.types.int_like(left.ty, 2 * bits);
    let (wide_left, wide_right) = (build.resize(left, double, signed), build.resize(right, double, signed));
    let product = build.binary(Op::IMul, wide_left, wide_right);
    build.bits_at(product, left.ty, bits)
}

pub fn saturating(build: &mut Builder<'_, '_>, op: Op, signed: bool, left: Val, right: Val) -> Val {
    let [result, overflows] = with_overflow(build, op, signed, left, right);
    let (lowest, highest) = range_of(build, left.ty, signed);
    let bound = match (signed, op) {
        // In each of these operations, a signed overflow goes the way of the left operand's sign.
        (true, _) => {
            let is_negative = build.compare_with(Op::SLessThan, left, 0);
            build.select(is_negative, lowest, highest)
        }
        (false, Op::ISub) => lowest,
        (false, _) => highest,
    };
    build.select(overflows, bound, result)
}
