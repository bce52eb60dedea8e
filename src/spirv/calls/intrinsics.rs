//! LLVM's intrinsics: what each name stands for, and those that are about floats or memory.

use rspirv::spirv::{Capability, Decoration, Op, OpenclStd100Op as Std};

use super::super::types::{Kind, Ty};
use super::bit_intrinsics::Integer;
use super::{Call, Generator, Result, Val, mismatch};
use crate::llvm::{FloatKind, Instruction, ValueKind};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Intrinsic {
    /// It has no effect that SPIR-V could state.
    Ignored,
    /// It gives its first argument.
    Identity,
    Constant(i8),
    IsConstant,
    ObjectSize,
    Assume,
    Expect,
    Lifetime(Op),
    Copy {
        may_overlap: bool,
    },
    Set,
    PointerMask,
    Library(Std),
    Binary(Op),
    /// `powi` or `ldexp`, whose integer may have any width and need not be a vector.
    WithExponent(Std),
    /// It gives two results.
    Pair(Std),
    /// `minimum` or `maximum`, in which NaN wins and -0 is below +0.
    Extreme {
        library: Std,
        tie: Op,
    },
    Canonicalize,
    RoundToInteger(Std),
    SaturatingConversion {
        signed: bool,
    },
    FloatClass,
    Integer(Integer),
    /// A reduction of a vector by another intrinsic.
    Reduce(&'static Intrinsic),
}

const MINIMUM: Intrinsic = Intrinsic::Extreme { library: Std::fmin, tie: Op::BitwiseOr };
const MAXIMUM: Intrinsic = Intrinsic::Extreme { library: Std::fmax, tie: Op::BitwiseAnd };

/// Those that OpenCL.std has under the same name.
const LIBRARY: [Std; 36] = {
    use Std::*;
    [
        fabs, sqrt, rsqrt, sin, cos, tan, asin, acos, atan, atan2, sinh, cosh, tanh, asinh, acosh, atanh, exp, exp2,
        exp10, expm1, log, log2, log10, log1p, pow, hypot, erf, erfc, fma, floor, ceil, trunc, rint, round, copysign,
        cbrt,
    ]
};

const TABLE: &[(&[&str], Intrinsic)] = {
    use Intrinsic::*;
    &[
        (&["donothing", "sideeffect", "experimental.noalias.scope.decl", "invariant.end", "var.annotation"], Ignored),
        (&["dbg", "pseudoprobe", "fake.use", "prefetch", "stackrestore", "trap", "debugtrap", "ubsantrap"], Ignored),
        (&["annotation", "ptr.annotation", "launder.invariant.group", "strip.invariant.group"], Identity),
        (&["ssa.copy", "arithmetic.fence", "threadlocal.address"], Identity),
        (&["invariant.start", "stacksave"], Constant(0)),
        (&["allow.runtime.check", "allow.ubsan.check"], Constant(1)),
        (&["is.constant"], IsConstant),
        (&["objectsize"], ObjectSize),
        (&["assume"], Assume),
        (&["expect"], Expect),
        (&["lifetime.start"], Lifetime(Op::LifetimeStart)),
        (&["lifetime.end"], Lifetime(Op::LifetimeStop)),
        (&["memcpy"], Copy { may_overlap: false }),
        (&["memmove"], Copy { may_overlap: true }),
        (&["memset"], Set),
        (&["ptrmask"], PointerMask),
        (&["fmuladd"], Library(Std::mad)),
        (&["nearbyint", "roundeven"], Library(Std::rint)),
        (&["minnum", "minimumnum"], Library(Std::fmin)),
        (&["maxnum", "maximumnum"], Library(Std::fmax)),
        (&["minimum"], MINIMUM),
        (&["maximum"], MAXIMUM),
        (&["powi"], WithExponent(Std::pown)),
        (&["ldexp", "fpbuiltin.ldexp"], WithExponent(Std::ldexp)),
        (&["frexp"], Pair(Std::frexp)),
        (&["modf"], Pair(Std::modf)),
        (&["sincos", "fpbuiltin.sincos"], Pair(Std::sincos)),
        (&["canonicalize"], Canonicalize),
        (&["lround", "llround"], RoundToInteger(Std::round)),
        (&["lrint", "llrint"], RoundToInteger(Std::rint)),
        (&["fptosi.sat"], SaturatingConversion { signed: true }),
        (&["fptoui.sat"], SaturatingConversion { signed: false }),
        (&["is.fpclass"], FloatClass),
        (&["fpbuiltin.fadd"], Binary(Op::FAdd)),
        (&["fpbuiltin.fsub"], Binary(Op::FSub)),
        (&["fpbuiltin.fmul"], Binary(Op::FMul)),
        (&["fpbuiltin.fdiv"], Binary(Op::FDiv)),
        (&["fpbuiltin.frem"], Binary(Op::FRem)),
        (&["vector.reduce.add"], Reduce(&Binary(Op::IAdd))),
        (&["vector.reduce.mul"], Reduce(&Binary(Op::IMul))),
        (&["vector.reduce.and"], Reduce(&Binary(Op::BitwiseAnd))),
        (&["vector.reduce.or"], Reduce(&Binary(Op::BitwiseOr))),
        (&["vector.reduce.xor"], Reduce(&Binary(Op::BitwiseXor))),
        (&["vector.reduce.fadd"], Reduce(&Binary(Op::FAdd))),
        (&["vector.reduce.fmul"], Reduce(&Binary(Op::FMul))),
        (&["vector.reduce.fmin"], Reduce(&Library(Std::fmin))),
        (&["vector.reduce.fmax"], Reduce(&Library(Std::fmax))),
        (&["vector.reduce.fminimum"], Reduce(&MINIMUM)),
        (&["vector.reduce.fmaximum"], Reduce(&MAXIMUM)),
        (&["vector.reduce.smin"], Reduce(&Integer(self::Integer::SMIN))),
        (&["vector.reduce.smax"], Reduce(&Integer(self::Integer::SMAX))),
        (&["vector.reduce.umin"], Reduce(&Integer(self::Integer::UMIN))),
        (&["vector.reduce.umax"], Reduce(&Integer(self::Integer::UMAX))),
    ]
};

/// Whether `name` is `stem`, or `stem` and the suffixes of an overload.
pub fn has_stem(name: &str, stem: &str) -> bool {
    name.strip_prefix(stem).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// `name` is what follows `llvm.`.
pub fn lookup(name: &str) -> Option<Intrinsic> {
    let listed =
        TABLE.iter().find(|(stems, _)| stems.iter().any(|stem| has_stem(name, stem))).map(|&(_, intrinsic)| intrinsic);
    listed.or_else(|| Integer::named(name).map(Intrinsic::Integer)).or_else(|| {
        let name = name.strip_prefix("fpbuiltin.").unwrap_or(name);
        LIBRARY.into_iter().find(|op| has_stem(name, &format!("{op:?}"))).map(Intrinsic::Library)
    })
}

impl<'m> Generator<'m, '_> {
    pub(super) fn call_intrinsic(&mut self, instruction: Instruction<'m>, intrinsic: Intrinsic) -> Result<Option<Val>> {
        let first = || instruction.arguments().next().ok_or_else(mismatch);
        // These have arguments that must not be translated: metadata, or strings that only LLVM reads.
        let constant: i8 = match intrinsic {
            Intrinsic::Ignored => return Ok(None),
            Intrinsic::Identity => return self.operand(first()?).map(Some),
            Intrinsic::Lifetime(op) => return self.lifetime(instruction, op).map(|()| None),
            Intrinsic::Constant(value) => value,
            Intrinsic::IsConstant => matches!(first()?.kind(), ValueKind::Scalar | ValueKind::Zero).into(),
            Intrinsic::ObjectSize => {
                i8::from(instruction.arguments().nth(1).and_then(|minimum| minimum.integer()) == Some(1)) - 1
            }
            _ => {
                let call = self.prepare(instruction, None)?;
                let result = self.evaluate(&call, intrinsic)?;
                result.into_iter().for_each(|result| self.decorate_max_error(instruction, result));
                return Ok(result);
            }
        };
        let ty = self.ty(instruction.value().ty())?;
        Ok(Some(if constant == 0 { self.null(ty) } else { self.int(ty, constant) }))
    }

    fn decorate_max_error(&mut self, call: Instruction<'m>, result: Val) {
        const EXTENSION: &str = "SPV_INTEL_fp_max_error";
        let text = self
            .writer
            .options
            .extensions
            .offers(EXTENSION)
            .then(|| call.attribute_text("fpbuiltin-max-error"))
            .flatten();
        if let Some(error) = text.and_then(|text| text.parse::<f32>().ok()) {
            self.writer.try_extension(EXTENSION, Some(Capability::FPMaxErrorINTEL));
            self.writer.decorate(result.id, Decoration::FPMaxErrorDecorationINTEL, &[error.to_bits()]);
        }
    }

    fn lifetime(&mut self, call: Instruction<'m>, op: Op) -> Result<()> {
        if let Some(slot) = call.arguments().last().filter(|slot| slot.is_alloca()) {
            let slot = self.operand(slot)?;
            self.body.code.push(op, &[slot.id, 0]);
        }
        Ok(())
    }

    fn evaluate(&mut self, call: &Call<'m>, intrinsic: Intrinsic) -> Result<Option<Val>> {
        let ([value], ty) = (call.first()?, call.result);
        let can_hint = |generator: &mut Self| {
            generator.writer.try_extension("SPV_KHR_expect_assume", Some(Capability::ExpectAssumeKHR))
        };
        Ok(Some(match intrinsic {
            Intrinsic::Assume => {
                if self.known(value).is_none() && can_hint(self) {
                    self.body.code.push(Op::AssumeTrueKHR, &[value.id]);
                }
                return Ok(None);
            }
            Intrinsic::Expect if matches!(self.types.kind(ty), Kind::Int(..=64)) && can_hint(self) => {
                self.emit(Op::ExpectKHR, ty, &call.first::<2>()?.map(|argument| argument.id))
            }
            Intrinsic::Copy { may_overlap } => {
                return self.copy_memory(call.instruction, call.first()?, may_overlap).map(|()| None);
            }
            Intrinsic::Set => return self.set_memory(call.instruction, call.first()?).map(|()| None),
            Intrinsic::PointerMask => {
                let address = self.address_of(value);
                let masked = self.binary(Op::BitwiseAnd, address, call.first::<2>()?[1]);
                self.lanewise(Op::ConvertUToPtr, ty, &[masked])
            }
            Intrinsic::Library(op) => self.library(op, ty, &call.arguments),
            Intrinsic::Binary(op) => self.binary(op, value, call.first::<2>()?[1]),
            Intrinsic::WithExponent(op) => {
                let exponent = self.splat(call.first::<2>()?[1], ty);
                let word = self.types.int_like(ty, 32);
                let exponent = self.clamp_to(exponent, word, true);
                self.library(op, ty, &[value, exponent])
            }
            Intrinsic::Pair(op) => return self.pair(call, op),
            Intrinsic::Extreme { library, tie } => self.extreme(library, tie, value, call.first::<2>()?[1]),
            Intrinsic::Canonicalize => {
                let one = self.one(ty);
                self.binary(Op::FMul, value, one)
            }
            Intrinsic::RoundToInteger(op) => {
                let rounded = self.library(op, value.ty, &[value]);
                self.float_to_int(rounded, ty, true)?
            }
            Intrinsic::SaturatingConversion { signed } => self.saturating_conversion(value, ty, signed)?,
            Intrinsic::FloatClass => self.float_class(value, self.literal(call.first::<2>()?[1])?),
            Intrinsic::Integer(integer) => self.integer_intrinsic(call, integer)?,
            Intrinsic::Reduce(&step) => {
                // The two ordered reductions of floats begin with a scalar.
                let lanes: Vec<_> = call.arguments.iter().flat_map(|&argument| self.split(argument)).collect();
                return lanes[1..].iter().try_fold(Some(lanes[0]), |total, &lane| {
                    let arguments = [total.ok_or_else(mismatch)?, lane][..].into();
                    self.evaluate(&Call { instruction: call.instruction, arguments, result: ty }, step)
                });
            }
            _ => value,
        }))
    }

    /// The instruction returns one result, and stores the other through its second operand.
    fn pair(&mut self, call: &Call<'m>, op: Std) -> Result<Option<Val>> {
        let [value] = call.first()?;
        let second = if op == Std::frexp { self.types.int_like(value.ty, 32) } else { value.ty };
        let slot = self.local_variable(second, None);
        let first = self.extended(op, value.ty, &[value.id, slot.id]);
        let second = self.emit(Op::Load, second, &[slot.id]);
        let Some(stated) = self.types.member(call.result, 1) else {
            // Intel's `sincos` takes a pointer for each result.
            let [_, first_slot, second_slot] = call.first()?;
            for (slot, result) in [(first_slot, first), (second_slot, second)] {
                let slot = self.point_to(slot, result.ty)?;
                self.body.code.push(Op::Store, &[slot.id, result.id]);
            }
            return Ok(None);
        };
        let second = self.resize(second, stated, true);
        Ok(Some(self.compose(call.result, &[first, second])))
    }

    fn float_bits(&mut self, value: Val) -> Val {
        let ty = self.types.int_like(value.ty, self.types.bits(value.ty));
        self.reinterpret(value, ty)
    }

    /// `tie` combines the bits of equal operands, which differ only if they are zeros.
    fn extreme(&mut self, library: Std, tie: Op, left: Val, right: Val) -> Val {
        let (left_bits, right_bits) = (self.float_bits(left), self.float_bits(right));
        let tied = self.binary(tie, left_bits, right_bits);
        let (tied, plain) = (self.reinterpret(tied, left.ty), self.library(library, left.ty, &[left, right]));
        let is_tie = self.compare(Op::FOrdEqual, left, right);
        let ordered = self.select(is_tie, tied, plain);
        let (has_nan, nan) = (self.compare(Op::Unordered, left, right), self.binary(Op::FAdd, left, right));
        self.select(has_nan, nan, ordered)
    }

    fn saturating_conversion(&mut self, value: Val, ty: Ty, signed: bool) -> Result<Val> {
        let native = self.convertible(ty)?;
        let convert = |generator: &mut Self, native, row: &[Val]| {
            let number = generator.emit(if signed { Op::ConvertFToS } else { Op::ConvertFToU }, native, &[row[0].id]);
            generator.writer.decorate(number.id, Decoration::SaturatedConversion, &[]);
            number
        };
        let number = if self.needs_lanes(native, &[]) {
            self.per_lane(native, &[value], convert)
        } else {
            convert(self, native, &[value])
        };
        Ok(self.clamp_to(number, ty, signed))
    }

    /// Tests the bits of a float against the ranges of the classes in `mask`.
    fn float_class(&mut self, value: Val, mask: u32) -> Val {
        let fraction_bits = match self.types.kind(self.types.scalar(value.ty)) {
            Kind::Float(FloatKind::Half) => 10,
            Kind::Float(FloatKind::BFloat) => 7,
            Kind::Float(FloatKind::Single) => 23,
            _ => 52,
        };
        let sign = 1_i128 << (self.types.bits(value.ty) - 1);
        let (normal, quiet) = (1 << fraction_bits, 1 << (fraction_bits - 1));
        let infinity = sign - normal;
        let magnitudes = [(0, 0), (1, normal - 1), (normal, infinity - 1), (infinity, infinity)];
        // From bit 0: signalling and quiet NaN, the negative classes from infinity, the positive ones from zero.
        let nans = [(infinity + 1, infinity + quiet - 1), (infinity + quiet, sign - 1)];
        let negatives = magnitudes.into_iter().rev().map(|(low, high)| (sign + low, sign + high));
        let ranges =
            nans.into_iter().chain(negatives).chain(magnitudes).zip(0..).filter(|(_, bit)| mask >> bit & 1 == 1);

        let bits = self.float_bits(value);
        let (magnitude, truth) = (self.binary_with(Op::BitwiseAnd, bits, sign - 1), self.types.int_like(value.ty, 1));
        let none = self.int(truth, 0);
        ranges.fold(none, |any, ((low, high), bit)| {
            let distance = self.binary_with(Op::ISub, if bit < nans.len() { magnitude } else { bits }, low);
            let is_inside = self.compare_with(Op::ULessThanEqual, distance, high - low);
            self.binary(Op::BitwiseOr, any, is_inside)
        })
    }
}
