//! Fixed-width integer terms, and their arithmetic.

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Sign {
    Signed,
    Unsigned,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum UnaryOp {
    Not,
    Negate,
    Abs,
}

/// Division and remainder are signed.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    ShiftRightSigned,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

/// The index of a term in its [`Meaning`](super::Meaning). Operands come before their users.
pub type TermId = usize;

/// An integer of 1 to 64 bits.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Term {
    pub kind: TermKind,
    pub bits: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum TermKind {
    /// One of the record's operands: a float by its bits, a pointer as its address.
    Input(usize),
    /// Zero-extended.
    Constant(u64),
    Unary(UnaryOp, TermId),
    Binary(BinaryOp, TermId, TermId),
    Compare(Comparison, Sign, TermId, TermId),
    Truncate(TermId),
    Extend(Sign, TermId),
    /// What memory holds at an address.
    Load(TermId),
}

impl TermKind {
    pub fn operands(self) -> impl Iterator<Item = TermId> {
        let (first, second) = match self {
            Self::Input(_) | Self::Constant(_) => (None, None),
            Self::Unary(_, a) | Self::Truncate(a) | Self::Extend(_, a) | Self::Load(a) => (Some(a), None),
            Self::Binary(_, a, b) | Self::Compare(_, _, a, b) => (Some(a), Some(b)),
        };
        first.into_iter().chain(second)
    }
}

/// The lowest `bits` bits set, for 1 to 64 bits.
pub fn mask(bits: u32) -> u64 {
    u64::MAX >> (64 - bits)
}

impl Sign {
    /// Reads the lowest `bits` bits of `value` as a number.
    pub fn read(self, value: u64, bits: u32) -> i128 {
        match self {
            Self::Signed => ((value << (64 - bits)).cast_signed() >> (64 - bits)).into(),
            Self::Unsigned => (value & mask(bits)).into(),
        }
    }
}

/// The lowest `bits` bits of `number`.
#[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "wrapping is the point")]
pub fn wrap(number: i128, bits: u32) -> u64 {
    number as u64 & mask(bits)
}

impl UnaryOp {
    pub(super) fn apply(self, value: u64, bits: u32) -> u64 {
        let value = Sign::Signed.read(value, bits);
        let result = match self {
            Self::Not => !value,
            Self::Negate => -value,
            Self::Abs => value.abs(),
        };
        wrap(result, bits)
    }
}

impl BinaryOp {
    /// Whether the low bits of the result depend only on the low bits of the operands.
    pub fn is_modular(self) -> bool {
        use BinaryOp::*;
        matches!(self, Add | Subtract | Multiply | And | Or | Xor | ShiftLeft)
    }

    pub(super) fn is_commutative(self) -> bool {
        use BinaryOp::*;
        matches!(self, Add | Multiply | And | Or | Xor)
    }

    pub(super) fn is_defined_for(self, right: u64, bits: u32) -> bool {
        match self {
            Self::Divide | Self::Remainder => right != 0,
            Self::ShiftLeft | Self::ShiftRight | Self::ShiftRightSigned => right < bits.into(),
            _ => true,
        }
    }

    pub(super) fn apply(self, left: u64, right: u64, bits: u32) -> Option<u64> {
        let (a, b) = (Sign::Signed.read(left, bits), Sign::Signed.read(right, bits));
        self.is_defined_for(right, bits).then(|| {
            let result = match self {
                Self::Add => a + b,
                Self::Subtract => a - b,
                Self::Multiply => a * b,
                Self::Divide => a / b,
                Self::Remainder => a % b,
                Self::And => a & b,
                Self::Or => a | b,
                Self::Xor => a ^ b,
                Self::ShiftLeft => a << right,
                Self::ShiftRight => (left >> right).into(),
                Self::ShiftRightSigned => a >> right,
            };
            wrap(result, bits)
        })
    }
}

impl Comparison {
    pub(super) fn is_ordered(self) -> bool {
        !matches!(self, Self::Equal | Self::NotEqual)
    }

    pub(super) fn holds(self, left: i128, right: i128) -> bool {
        match self {
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::Less => left < right,
            Self::LessOrEqual => left <= right,
            Self::Greater => left > right,
            Self::GreaterOrEqual => left >= right,
        }
    }
}
