//! LLVM's intrinsics: what each name stands for.

use rspirv::spirv::{Op, OpenclStd100Op as Std};

use super::Integer;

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
