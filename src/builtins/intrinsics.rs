//! LLVM's intrinsics: what each name stands for.

use rspirv::spirv::{Op, OpenclStd100Op as Std};

use super::Integer;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Intrinsic {
    /// It has no effect that SPIR-V could state.
    Ignored,
    /// It gives its first argument.
    Identity,
    /// It gives its first argument, if it has a result, and attaches a string to it.
    Annotation,
    /// It gives its first argument, which arithmetic must not be rearranged around.
    Fence,
    /// It ends the work-item.
    Trap,
    Constant(i8),
    IsConstant,
    ObjectSize,
    Assume,
    Expect,
    Lifetime(Op),
    SaveStack,
    RestoreStack,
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
    Extreme(Extreme),
    Canonicalize,
    RoundToInteger(Std),
    SaturatingConversion {
        signed: bool,
    },
    FloatClass,
    /// A conversion between a `half` that is held in an integer and a float.
    HalfInInteger,
    /// It does what an instruction does, in the rounding mode that it names.
    Constrained(Constrained),
    Masked(Masked),
    Arrange(Arrangement),
    /// It gives the sine and the cosine of pi times its argument.
    SineAndCosineOfPi,
    Integer(Integer),
    /// A reduction of a vector by another intrinsic.
    Reduce(&'static Intrinsic),
}

impl Intrinsic {
    /// Whether it passes values on as they are.
    pub fn moves_values(self) -> bool {
        matches!(self, Self::Identity | Self::Annotation | Self::Masked(_) | Self::Arrange(_))
    }

    /// What may stand for it on floats, where a call has the flag `afn`.
    pub fn approximation(self) -> Self {
        let Self::Library(op) = self else { return self };
        Self::Library(match op {
            Std::cos => Std::native_cos,
            Std::exp => Std::native_exp,
            Std::exp2 => Std::native_exp2,
            Std::exp10 => Std::native_exp10,
            Std::log => Std::native_log,
            Std::log2 => Std::native_log2,
            Std::log10 => Std::native_log10,
            Std::sin => Std::native_sin,
            Std::sqrt => Std::native_sqrt,
            Std::tan => Std::native_tan,
            _ => op,
        })
    }

    /// The instruction of arithmetic that it ends in.
    pub fn arithmetic(self) -> Option<Op> {
        match self {
            Self::Binary(op) | Self::Reduce(&Self::Binary(op)) | Self::Constrained(Constrained::Op(op)) => Some(op),
            _ => None,
        }
    }
}

/// The lesser or the greater of two floats, where -0 is below +0.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Extreme {
    pub is_greater: bool,
    pub nan_wins: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Constrained {
    /// It is this instruction of SPIR-V's.
    Op(Op),
    Compare,
    /// `fmuladd`, which may round twice.
    MultiplyAdd,
    /// It is this intrinsic, which knows only the device's rounding mode.
    Plain(&'static Intrinsic),
    Library(Std),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Masked {
    pub spread: Spread,
    pub is_store: bool,
}

/// Where in memory the chosen lanes are.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Spread {
    /// At their places in a vector.
    InPlace,
    /// One after another.
    Packed,
    /// Each has its own address.
    Scattered,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Arrangement {
    Reverse,
    Splice {
        from_end: bool,
    },
    Extract,
    Insert,
    Interleave,
    Deinterleave,
    /// Each lane has its number.
    Steps,
    /// The mask of the lanes that a loop's last turn has.
    Active,
}

const fn extreme(is_greater: bool, nan_wins: bool) -> Intrinsic {
    Intrinsic::Extreme(Extreme { is_greater, nan_wins })
}

const fn masked(spread: Spread, is_store: bool) -> Intrinsic {
    Intrinsic::Masked(Masked { spread, is_store })
}

const MINIMUM: Intrinsic = extreme(false, true);
const MAXIMUM: Intrinsic = extreme(true, true);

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
        (&["donothing", "sideeffect", "experimental.noalias.scope.decl", "invariant.end", "debugtrap"], Ignored),
        (&["dbg.value", "dbg.declare", "dbg.assign", "dbg.label", "pseudoprobe", "fake.use", "prefetch"], Ignored),
        (
            &["experimental.convergence.entry", "experimental.convergence.anchor", "experimental.convergence.loop"],
            Ignored,
        ),
        (&["instrprof.increment", "instrprof.increment.step", "instrprof.value.profile"], Ignored),
        (&["stacksave"], SaveStack),
        (&["stackrestore"], RestoreStack),
        (&["trap", "ubsantrap"], Trap),
        (&["annotation", "ptr.annotation", "var.annotation"], Annotation),
        (&["ssa.copy", "launder.invariant.group", "strip.invariant.group"], Identity),
        (&["arithmetic.fence"], Fence),
        // LLVM gives these values for a target that lacks the thing, or that rounds to the nearest.
        (&["invariant.start", "readcyclecounter", "readsteadycounter", "returnaddress", "frameaddress"], Constant(0)),
        (
            &["allow.runtime.check", "allow.ubsan.check", "experimental.widenable.condition", "get.rounding"],
            Constant(1),
        ),
        (&["is.constant"], IsConstant),
        (&["objectsize"], ObjectSize),
        (&["assume"], Assume),
        (&["expect", "expect.with.probability"], Expect),
        (&["lifetime.start"], Lifetime(Op::LifetimeStart)),
        (&["lifetime.end"], Lifetime(Op::LifetimeStop)),
        (&["memcpy", "memcpy.inline"], Copy { may_overlap: false }),
        (&["memmove"], Copy { may_overlap: true }),
        (&["memset", "memset.inline"], Set),
        (&["ptrmask"], PointerMask),
        (&["fmuladd"], Library(Std::mad)),
        (&["nearbyint", "roundeven"], Library(Std::rint)),
        (&["minnum"], Library(Std::fmin)),
        (&["minimumnum"], extreme(false, false)),
        (&["maxnum"], Library(Std::fmax)),
        (&["maximumnum"], extreme(true, false)),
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
        (&["convert.to.fp16", "convert.from.fp16"], HalfInInteger),
        (&["sincospi"], SineAndCosineOfPi),
        (&["fptrunc.round"], Constrained(self::Constrained::Op(Op::FConvert))),
        (&["masked.load"], masked(Spread::InPlace, false)),
        (&["masked.store"], masked(Spread::InPlace, true)),
        (&["masked.expandload"], masked(Spread::Packed, false)),
        (&["masked.compressstore"], masked(Spread::Packed, true)),
        (&["masked.gather"], masked(Spread::Scattered, false)),
        (&["masked.scatter"], masked(Spread::Scattered, true)),
        (&["vector.reverse"], Arrange(Arrangement::Reverse)),
        (&["vector.splice", "vector.splice.left"], Arrange(Arrangement::Splice { from_end: false })),
        (&["vector.splice.right"], Arrange(Arrangement::Splice { from_end: true })),
        (&["vector.extract"], Arrange(Arrangement::Extract)),
        (&["vector.insert"], Arrange(Arrangement::Insert)),
        (&["vector.interleave2", "vector.interleave3", "vector.interleave4"], Arrange(Arrangement::Interleave)),
        (&["vector.deinterleave2", "vector.deinterleave3", "vector.deinterleave4"], Arrange(Arrangement::Deinterleave)),
        (&["stepvector", "experimental.stepvector"], Arrange(Arrangement::Steps)),
        (&["get.active.lane.mask"], Arrange(Arrangement::Active)),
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

/// What follows `experimental.constrained.`, where the plain intrinsic of that name does not say it.
const CONSTRAINED: [(&str, Constrained); 14] = [
    ("fadd", Constrained::Op(Op::FAdd)),
    ("fsub", Constrained::Op(Op::FSub)),
    ("fmul", Constrained::Op(Op::FMul)),
    ("fdiv", Constrained::Op(Op::FDiv)),
    ("frem", Constrained::Op(Op::FRem)),
    ("fptrunc", Constrained::Op(Op::FConvert)),
    ("fpext", Constrained::Op(Op::FConvert)),
    ("fptosi", Constrained::Op(Op::ConvertFToS)),
    ("fptoui", Constrained::Op(Op::ConvertFToU)),
    ("sitofp", Constrained::Op(Op::ConvertSToF)),
    ("uitofp", Constrained::Op(Op::ConvertUToF)),
    ("fcmp", Constrained::Compare),
    ("fcmps", Constrained::Compare),
    ("fmuladd", Constrained::MultiplyAdd),
];

/// Whether `name` is `stem`, or `stem` and the types of an overload, as in `.v4f32.p1`.
pub fn has_stem(name: &str, stem: &str) -> bool {
    let is_type = |suffix: &str| {
        let numbered = ["i", "f", "bf", "p", "v", "a"].iter().filter_map(|prefix| suffix.strip_prefix(prefix));
        numbered.into_iter().any(|rest| rest.starts_with(|digit: char| digit.is_ascii_digit()))
            || ["s_", "sl_", "tspirv"].iter().any(|prefix| suffix.starts_with(prefix))
    };
    name.strip_prefix(stem).is_some_and(|rest| rest.is_empty() || rest.strip_prefix('.').is_some_and(is_type))
}

/// `name` is what follows `llvm.`.
pub fn lookup(name: &str) -> Option<Intrinsic> {
    let listed =
        |name| TABLE.iter().find(|(stems, _)| stems.iter().any(|stem| has_stem(name, stem))).map(|(_, row)| row);
    let library = |name| LIBRARY.into_iter().find(|op| has_stem(name, &format!("{op:?}")));
    if let Some(name) = name.strip_prefix("experimental.constrained.") {
        let own = CONSTRAINED.iter().find(|(stem, _)| has_stem(name, stem)).map(|&(_, row)| row);
        let plain = || listed(name).map(Constrained::Plain).or_else(|| library(name).map(Constrained::Library));
        return own.or_else(plain).map(Intrinsic::Constrained);
    }
    let other = || Integer::named(name).map(Intrinsic::Integer);
    listed(name)
        .copied()
        .or_else(other)
        .or_else(|| library(name.strip_prefix("fpbuiltin.").unwrap_or(name)).map(Intrinsic::Library))
}
