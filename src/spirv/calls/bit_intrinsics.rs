//! LLVM's intrinsics on integers. OpenCL.std has some for native widths; the formulas here hold for any width.

use rspirv::spirv::{Op, OpenclStd100Op as Std};

use super::super::types::{Form, Ty};
use super::intrinsics::has_stem;
use super::{Call, Generator, Result, Val};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Formula {
    /// The first operand if this comparison holds, or else the second.
    Choose(Op),
    Abs,
    CountOnes,
    LeadingZeros,
    TrailingZeros,
    /// Reverses the order of groups of so many bits.
    Reverse(u32),
    FunnelShift(Op),
    WithOverflow(Op),
    Saturating(Op),
    ThreeWay,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Integer {
    formula: Formula,
    signed: bool,
    library: Option<Std>,
}

const fn signed(formula: Formula, library: Option<Std>) -> Integer {
    Integer { formula, signed: true, library }
}

const fn unsigned(formula: Formula, library: Option<Std>) -> Integer {
    Integer { formula, signed: false, library }
}

const TABLE: [(&str, Integer); 26] = [
    ("smin", Integer::SMIN),
    ("smax", Integer::SMAX),
    ("umin", Integer::UMIN),
    ("umax", Integer::UMAX),
    ("abs", signed(Formula::Abs, Some(Std::s_abs))),
    ("ctpop", unsigned(Formula::CountOnes, Some(Std::popcount))),
    ("ctlz", unsigned(Formula::LeadingZeros, Some(Std::clz))),
    ("cttz", unsigned(Formula::TrailingZeros, Some(Std::ctz))),
    ("bswap", unsigned(Formula::Reverse(8), None)),
    ("bitreverse", unsigned(Formula::Reverse(1), None)),
    ("fshl", unsigned(Formula::FunnelShift(Op::ShiftLeftLogical), None)),
    ("fshr", unsigned(Formula::FunnelShift(Op::ShiftRightLogical), None)),
    ("sadd.with.overflow", signed(Formula::WithOverflow(Op::IAdd), None)),
    ("uadd.with.overflow", unsigned(Formula::WithOverflow(Op::IAdd), None)),
    ("ssub.with.overflow", signed(Formula::WithOverflow(Op::ISub), None)),
    ("usub.with.overflow", unsigned(Formula::WithOverflow(Op::ISub), None)),
    ("smul.with.overflow", signed(Formula::WithOverflow(Op::IMul), None)),
    ("umul.with.overflow", unsigned(Formula::WithOverflow(Op::IMul), None)),
    ("sadd.sat", signed(Formula::Saturating(Op::IAdd), Some(Std::s_add_sat))),
    ("uadd.sat", unsigned(Formula::Saturating(Op::IAdd), Some(Std::u_add_sat))),
    ("ssub.sat", signed(Formula::Saturating(Op::ISub), Some(Std::s_sub_sat))),
    ("usub.sat", unsigned(Formula::Saturating(Op::ISub), Some(Std::u_sub_sat))),
    ("sshl.sat", signed(Formula::Saturating(Op::ShiftLeftLogical), None)),
    ("ushl.sat", unsigned(Formula::Saturating(Op::ShiftLeftLogical), None)),
    ("scmp", signed(Formula::ThreeWay, None)),
    ("ucmp", unsigned(Formula::ThreeWay, None)),
];

impl Integer {
    pub const SMIN: Self = signed(Formula::Choose(Op::SLessThan), Some(Std::s_min));
    pub const SMAX: Self = signed(Formula::Choose(Op::SGreaterThan), Some(Std::s_max));
    pub const UMIN: Self = unsigned(Formula::Choose(Op::ULessThan), Some(Std::u_min));
    pub const UMAX: Self = unsigned(Formula::Choose(Op::UGreaterThan), Some(Std::u_max));

    pub fn named(name: &str) -> Option<Self> {
        TABLE.iter().find(|(stem, _)| has_stem(name, stem)).map(|&(_, integer)| integer)
    }
}

impl<'m> Generator<'m, '_> {
    pub(super) fn integer_intrinsic(
        &mut self,
        call: &Call<'m>,
        Integer { formula, signed, library }: Integer,
    ) -> Result<Val> {
        let [value] = call.first()?;
        let second = || call.first::<2>().map(|[_, second]| second);
        if let Some(op) = library.filter(|_| self.types.form(value.ty) == Form::Native) {
            // `abs`, `ctlz` and `cttz` end in a flag that only allows poison.
            let count = if matches!(formula, Formula::Choose(_) | Formula::Saturating(_)) { 2 } else { 1 };
            return Ok(self.library(op, call.result, &call.arguments[..count]));
        }
        Ok(match formula {
            Formula::Choose(op) => self.choose(op, value, second()?),
            Formula::Abs => {
                let negated = self.negate(value);
                self.choose(Op::SGreaterThan, value, negated)
            }
            Formula::CountOnes => self.count_ones(value),
            Formula::LeadingZeros => {
                let steps = std::iter::successors(Some(1_u32), |step| step.checked_mul(2));
                let bits = self.types.bits(value.ty);
                let smeared = steps.take_while(|&step| step < bits).fold(value, |value, step| {
                    let shifted = self.binary_with(Op::ShiftRightLogical, value, step);
                    self.binary(Op::BitwiseOr, value, shifted)
                });
                let zeros = self.not(smeared);
                self.count_ones(zeros)
            }
            Formula::TrailingZeros => {
                let (inverted, below) = (self.not(value), self.binary_with(Op::ISub, value, 1));
                let zeros = self.binary(Op::BitwiseAnd, inverted, below);
                self.count_ones(zeros)
            }
            Formula::Reverse(group) => self.reverse(value, group),
            Formula::FunnelShift(op) => self.funnel_shift(op, call.first()?),
            Formula::WithOverflow(op) => {
                let pair = self.with_overflow(op, signed, value, second()?);
                self.compose(call.result, &pair)
            }
            Formula::Saturating(op) => self.saturating(op, signed, value, second()?),
            Formula::ThreeWay => {
                let (less, right) = (if signed { Op::SLessThan } else { Op::ULessThan }, second()?);
                let [above, below] = [(right, value), (value, right)].map(|(left, right)| {
                    let holds = self.compare(less, left, right);
                    self.resize(holds, call.result, false)
                });
                self.binary(Op::ISub, above, below)
            }
        })
    }

    fn choose(&mut self, comparison: Op, left: Val, right: Val) -> Val {
        let holds = self.compare(comparison, left, right);
        self.select(holds, left, right)
    }

    /// An integer as the type `to`, or the nearest value that `to` has.
    pub(super) fn clamp_to(&mut self, value: Val, to: Ty, signed: bool) -> Val {
        let mut value = value;
        if self.types.bits(to) < self.types.bits(value.ty) {
            let (lowest, highest) = self.range_of(to, signed);
            let comparisons =
                if signed { [Op::SGreaterThan, Op::SLessThan] } else { [Op::UGreaterThan, Op::ULessThan] };
            for (comparison, bound) in comparisons.into_iter().zip([lowest, highest]) {
                let bound = self.resize(bound, value.ty, signed);
                value = self.choose(comparison, value, bound);
            }
        }
        self.resize(value, to, signed)
    }

    fn range_of(&mut self, ty: Ty, signed: bool) -> (Val, Val) {
        let lowest = if signed { self.sign_bit(ty) } else { self.int(ty, 0) };
        (lowest, self.not(lowest))
    }

    fn count_ones(&mut self, value: Val) -> Val {
        match self.types.form(value.ty) {
            Form::Bool => value,
            Form::Native | Form::Narrow => self.library(Std::popcount, value.ty, &[value]),
            Form::Lanes => self.per_lane(value.ty, &[value], |generator, _, row| generator.count_ones(row[0])),
            Form::Wide => {
                let counts: Vec<_> = self.limbs(value, false).into_iter().map(|limb| self.count_ones(limb)).collect();
                let total = counts[1..].iter().fold(counts[0], |total, &count| self.binary(Op::IAdd, total, count));
                self.resize(total, value.ty, false)
            }
        }
    }

    /// Swaps neighbouring groups, then neighbouring pairs of them, and so on.
    fn reverse(&mut self, value: Val, group: u32) -> Val {
        let bits = self.types.bits(value.ty);
        let padded = bits.next_power_of_two();
        let ty = self.types.int_like(value.ty, padded);
        let mut result = self.resize(value, ty, false);
        for step in (group.ilog2()..padded.ilog2()).map(|place| 1_u32 << place) {
            let is_low = |position: u32| u64::from(position & step == 0);
            let lows = self.number_from(ty, |limb| (0..64).map(|bit| is_low(64 * limb + bit) << bit).sum());
            let (low, high) =
                (self.binary(Op::BitwiseAnd, result, lows), self.binary_with(Op::ShiftRightLogical, result, step));
            let (raised, lowered) =
                (self.binary_with(Op::ShiftLeftLogical, low, step), self.binary(Op::BitwiseAnd, high, lows));
            result = self.binary(Op::BitwiseOr, raised, lowered);
        }
        self.bits_at(result, value.ty, padded - bits)
    }

    fn funnel_shift(&mut self, op: Op, [high, low, amount]: [Val; 3]) -> Val {
        let (bits, is_left) = (self.types.bits(high.ty), op == Op::ShiftLeftLogical);
        if high == low && self.types.form(high.ty) == Form::Native {
            let amount = if is_left { amount } else { self.negate(amount) };
            return self.library(Std::rotate, high.ty, &[high, amount]);
        }
        let (kept, entering, opposite) =
            if is_left { (high, low, Op::ShiftRightLogical) } else { (low, high, Op::ShiftLeftLogical) };
        let (amount, rest) = match self.known(amount).map(|amount| amount % u64::from(bits)) {
            _ if bits == 1 => return kept,
            Some(0) => return kept,
            Some(amount) => (self.int(high.ty, amount), self.binary_with(opposite, entering, u64::from(bits) - amount)),
            None => {
                // Two shifts, because one by the whole width is undefined.
                let (amount, last) = (self.binary_with(Op::UMod, amount, bits), self.int(high.ty, bits - 1));
                let (remaining, once) = (self.binary(Op::ISub, last, amount), self.binary_with(opposite, entering, 1));
                (amount, self.binary(opposite, once, remaining))
            }
        };
        let shifted = self.binary(op, kept, amount);
        self.binary(Op::BitwiseOr, shifted, rest)
    }

    /// The wrapped result, and whether it differs from the true one.
    fn with_overflow(&mut self, op: Op, signed: bool, left: Val, right: Val) -> [Val; 2] {
        let (result, bits) = (self.binary(op, left, right), self.types.bits(left.ty));
        let overflows = match (op, signed) {
            (Op::IAdd, false) => self.compare(Op::ULessThan, result, left),
            (Op::ISub, false) => self.compare(Op::ULessThan, left, right),
            (Op::IAdd | Op::ISub, true) => {
                let should_fall =
                    self.compare_with(if op == Op::IAdd { Op::SLessThan } else { Op::SGreaterThan }, right, 0);
                let fell = self.compare(Op::SLessThan, result, left);
                self.binary(Op::BitwiseXor, should_fall, fell)
            }
            (Op::IMul, _) => {
                let high = self.high_product(signed, left, right);
                let expected = if signed {
                    self.binary_with(Op::ShiftRightArithmetic, result, bits - 1)
                } else {
                    self.int(left.ty, 0)
                };
                self.compare(Op::INotEqual, high, expected)
            }
            _ => {
                let back =
                    self.binary(if signed { Op::ShiftRightArithmetic } else { Op::ShiftRightLogical }, result, right);
                self.compare(Op::INotEqual, back, left)
            }
        };
        [result, overflows]
    }

    fn high_product(&mut self, signed: bool, left: Val, right: Val) -> Val {
        if self.types.form(left.ty) == Form::Native {
            return self.library(if signed { Std::s_mul_hi } else { Std::u_mul_hi }, left.ty, &[left, right]);
        }
        let bits = self.types.bits(left.ty);
        let double = self.types.int_like(left.ty, 2 * bits);
        let (wide_left, wide_right) = (self.resize(left, double, signed), self.resize(right, double, signed));
        let product = self.binary(Op::IMul, wide_left, wide_right);
        self.bits_at(product, left.ty, bits)
    }

    fn saturating(&mut self, op: Op, signed: bool, left: Val, right: Val) -> Val {
        let [result, overflows] = self.with_overflow(op, signed, left, right);
        let (lowest, highest) = self.range_of(left.ty, signed);
        let bound = match (signed, op) {
            // In each of these operations, a signed overflow goes the way of the left operand's sign.
            (true, _) => {
                let is_negative = self.compare_with(Op::SLessThan, left, 0);
                self.select(is_negative, lowest, highest)
            }
            (false, Op::ISub) => lowest,
            (false, _) => highest,
        };
        self.select(overflows, bound, result)
    }
}
