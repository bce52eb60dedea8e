//! Integers of more than 64 bits, which the optimizer makes for closed forms of loops and for vectors as one number.

use rspirv::spirv::{Op, OpenclStd100Op};

use super::arithmetic::is_signed;
use super::functions::Job;
use super::types::{Form, Ty};
use super::{Builder, Val};
use crate::expr::mask;

impl Builder<'_, '_> {
    /// An integer of any width as 64-bit limbs, with the last one extended.
    pub fn limbs(&mut self, value: Val, signed: bool) -> Vec<Val> {
        let (limb, bits) = (self.types.int(64), self.types.bits(value.ty));
        if self.types.form(value.ty) != Form::Wide {
            return vec![self.resize(value, limb, signed)];
        }
        let mut limbs: Vec<_> = (0..bits.div_ceil(64)).map(|index| self.extract(value, limb, index)).collect();
        let spare = bits.next_multiple_of(64) - bits;
        if let Some(last) = limbs.last_mut().filter(|_| signed && spare > 0) {
            let raised = self.binary_with(Op::ShiftLeftLogical, *last, spare);
            *last = self.binary_with(Op::ShiftRightArithmetic, raised, spare);
        }
        limbs
    }

    /// The integer of type `ty` that has these limbs, cut or extended to its width.
    pub fn join_limbs(&mut self, ty: Ty, mut limbs: Vec<Val>, signed: bool) -> Val {
        if self.types.form(ty) != Form::Wide {
            return self.resize(limbs[0], ty, false);
        }
        let bits = self.types.bits(ty);
        let count = bits.div_ceil(64) as usize;
        if limbs.len() < count {
            let fill = self.fill_limb(&limbs, signed);
            limbs.resize(count, fill);
        }
        if !bits.is_multiple_of(64) {
            limbs[count - 1] = self.binary_with(Op::BitwiseAnd, limbs[count - 1], mask(bits % 64));
        }
        self.compose(ty, &limbs[..count])
    }

    /// The limb that lies above `limbs`.
    fn fill_limb(&mut self, limbs: &[Val], signed: bool) -> Val {
        let top = limbs[limbs.len() - 1];
        if signed { self.binary_with(Op::ShiftRightArithmetic, top, 63) } else { self.int(top.ty, 0) }
    }

    pub fn per_limb(&mut self, left: Val, right: Val, mut operation: impl FnMut(&mut Self, Val, Val) -> Val) -> Val {
        let pairs = self.limbs(left, false).into_iter().zip(self.limbs(right, false));
        let limbs = pairs.map(|(left, right)| operation(self, left, right)).collect();
        self.join_limbs(left.ty, limbs, false)
    }

    pub fn wide_binary(&mut self, op: Op, left: Val, right: Val) -> Val {
        match op {
            Op::IAdd | Op::ISub => self.wide_sum(op, left, right),
            Op::IMul => self.wide_product(left, right),
            Op::UDiv | Op::UMod | Op::SDiv | Op::SRem => {
                self.call_helper(Job::Arithmetic(op), left.ty, [left, right], |build, [left, right]| {
                    Some(build.wide_division(op, left, right))
                })
            }
            Op::ShiftLeftLogical | Op::ShiftRightLogical | Op::ShiftRightArithmetic => self.wide_shift(op, left, right),
            _ => self.per_limb(left, right, |build, left, right| build.binary(op, left, right)),
        }
    }

    fn wide_sum(&mut self, op: Op, left: Val, right: Val) -> Val {
        let wrapped = if op == Op::IAdd { Op::ULessThan } else { Op::UGreaterThan };
        let mut carry: Option<Val> = None;
        self.per_limb(left, right, |build, left, right| {
            let mut sum = build.binary(op, left, right);
            let mut overflow = build.compare(wrapped, sum, left);
            if let Some(carry) = carry {
                let (partial, carry) = (sum, build.resize(carry, left.ty, false));
                sum = build.binary(op, partial, carry);
                let again = build.compare(wrapped, sum, partial);
                overflow = build.binary(Op::BitwiseOr, overflow, again);
            }
            carry = Some(overflow);
            sum
        })
    }

    /// Long multiplication, one limb of `left` a turn.
    fn wide_product(&mut self, left: Val, right: Val) -> Val {
        let (ty, limbs) = (left.ty, self.types.bits(left.ty).div_ceil(64));
        let turn = |build: &mut Builder<'_, '_>, [product, left, right]: [Val; 3]| {
            let (factor, others) = (build.limbs(left, false)[0], build.limbs(right, false));
            let (mut lows, mut highs) = (Vec::new(), vec![build.int(factor.ty, 0)]);
            for other in others {
                lows.push(build.binary(Op::IMul, factor, other));
                highs.push(build.library(OpenclStd100Op::u_mul_hi, factor.ty, &[factor, other]));
            }
            let product = [lows, highs].into_iter().fold(product, |product, row| {
                let row = build.join_limbs(ty, row, false);
                build.binary(Op::IAdd, product, row)
            });
            [
                product,
                build.binary_with(Op::ShiftRightLogical, left, 64),
                build.binary_with(Op::ShiftLeftLogical, right, 64),
            ]
        };
        self.call_helper(Job::Arithmetic(Op::IMul), ty, [left, right], |build, [left, right]| {
            let zero = build.int(ty, 0);
            Some(build.repeat_times(limbs, [zero, left, right], turn)[0])
        })
    }

    /// Long division, one bit at a time.
    fn wide_division(&mut self, op: Op, left: Val, right: Val) -> Val {
        let signs = is_signed(op).then(|| [left, right].map(|value| self.compare_with(Op::SLessThan, value, 0)));
        let negate_if = |build: &mut Self, condition, value| {
            let negated = build.negate(value);
            build.select(condition, negated, value)
        };
        let (dividend, divisor) =
            signs.map_or((left, right), |[a, b]| (negate_if(self, a, left), negate_if(self, b, right)));
        let (zero, bits) = (self.int(left.ty, 0), self.types.bits(left.ty));
        let [quotient, remainder] = self.repeat_times(bits, [dividend, zero], |build, [quotient, remainder]| {
            let overflows = build.compare_with(Op::SLessThan, remainder, 0);
            let next_bit = build.binary_with(Op::ShiftRightLogical, quotient, bits - 1);
            let doubled = build.binary_with(Op::ShiftLeftLogical, remainder, 1);
            let candidate = build.binary(Op::BitwiseOr, doubled, next_bit);
            let reaches = build.compare(Op::UGreaterThanEqual, candidate, divisor);
            let fits = build.binary(Op::BitwiseOr, reaches, overflows);
            let reduced = build.binary(Op::ISub, candidate, divisor);
            let remainder = build.select(fits, reduced, candidate);
            let (shifted, digit) =
                (build.binary_with(Op::ShiftLeftLogical, quotient, 1), build.resize(fits, left.ty, false));
            [build.binary(Op::BitwiseOr, shifted, digit), remainder]
        });
        match (op, signs) {
            (Op::SDiv, Some([a, b])) => {
                let differ = self.binary(Op::BitwiseXor, a, b);
                negate_if(self, differ, quotient)
            }
            (Op::SRem, Some([a, _])) => negate_if(self, a, remainder),
            (Op::UDiv, _) => quotient,
            _ => remainder,
        }
    }

    fn wide_shift(&mut self, op: Op, value: Val, amount: Val) -> Val {
        let bits = self.types.bits(value.ty);
        if let Some(amount) = self.known(amount) {
            return self.wide_shift_by(op, value, u32::try_from(amount).unwrap_or(bits).min(bits));
        }
        let amount = self.limbs(amount, false)[0];
        (0..=(bits - 1).ilog2()).map(|place| 1_u32 << place).fold(value, |value, step| {
            let bit = self.binary_with(Op::BitwiseAnd, amount, step);
            let (is_set, shifted) = (self.compare_with(Op::INotEqual, bit, 0), self.wide_shift_by(op, value, step));
            self.select(is_set, shifted, value)
        })
    }

    fn wide_shift_by(&mut self, op: Op, value: Val, amount: u32) -> Val {
        let mut limbs = self.limbs(value, is_signed(op));
        let fill = self.fill_limb(&limbs, is_signed(op));
        let is_left = op == Op::ShiftLeftLogical;
        // With the limbs reversed, a shift to the left takes from the same side as one to the right.
        let (toward, away) =
            if is_left { (op, Op::ShiftRightLogical) } else { (Op::ShiftRightLogical, Op::ShiftLeftLogical) };
        if is_left {
            limbs.reverse();
        }
        let (skipped, rest) = (amount as usize / 64, amount % 64);
        let source = |index: usize| limbs.get(index + skipped).copied().unwrap_or(fill);
        let shifted = |index| {
            if rest == 0 {
                return source(index);
            }
            let (own, carried) =
                (self.binary_with(toward, source(index), rest), self.binary_with(away, source(index + 1), 64 - rest));
            self.binary(Op::BitwiseOr, own, carried)
        };
        let mut result: Vec<_> = (0..limbs.len()).map(shifted).collect();
        if is_left {
            result.reverse();
        }
        self.join_limbs(value.ty, result, false)
    }

    /// The highest limb that differs decides.
    pub fn wide_compare(&mut self, op: Op, left: Val, right: Val) -> Val {
        let unsigned = match op {
            Op::SLessThan => Op::ULessThan,
            Op::SLessThanEqual => Op::ULessThanEqual,
            Op::SGreaterThan => Op::UGreaterThan,
            Op::SGreaterThanEqual => Op::UGreaterThanEqual,
            _ => op,
        };
        let (lefts, rights) = (self.limbs(left, is_signed(op)), self.limbs(right, is_signed(op)));
        let lowest = self.compare(unsigned, lefts[0], rights[0]);
        (1..lefts.len()).fold(lowest, |lower, index| {
            let here = self.compare(if index + 1 == lefts.len() { op } else { unsigned }, lefts[index], rights[index]);
            let is_tied = self.compare(Op::IEqual, lefts[index], rights[index]);
            self.select(is_tied, lower, here)
        })
    }
}
