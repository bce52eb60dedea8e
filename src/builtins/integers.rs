//! LLVM's intrinsics on integers.

use rspirv::spirv::{Op, OpenclStd100Op as Std};

use super::intrinsics::has_stem;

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
    /// A product or a quotient of numbers with a fraction.
    FixedPoint {
        divides: bool,
        saturates: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Integer {
    pub formula: Formula,
    pub signed: bool,
    pub library: Option<Std>,
}

const fn signed(formula: Formula, library: Option<Std>) -> Integer {
    Integer { formula, signed: true, library }
}

const fn unsigned(formula: Formula, library: Option<Std>) -> Integer {
    Integer { formula, signed: false, library }
}

const fn fixed(divides: bool, saturates: bool) -> Formula {
    Formula::FixedPoint { divides, saturates }
}

const TABLE: [(&str, Integer); 34] = [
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
    ("smul.fix", signed(fixed(false, false), None)),
    ("umul.fix", unsigned(fixed(false, false), None)),
    ("smul.fix.sat", signed(fixed(false, true), None)),
    ("umul.fix.sat", unsigned(fixed(false, true), None)),
    ("sdiv.fix", signed(fixed(true, false), None)),
    ("udiv.fix", unsigned(fixed(true, false), None)),
    ("sdiv.fix.sat", signed(fixed(true, true), None)),
    ("udiv.fix.sat", unsigned(fixed(true, true), None)),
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
