//! The operations of a `DIExpression`. Only this file reads or writes its raw elements.

use std::borrow::Cow;
use std::fmt;

use gimli::constants::*;
use smallvec::SmallVec;

use super::{BinaryOp, Comparison, Sign, UnaryOp};

const FRAGMENT: u64 = 0x1000;
const CONVERT: u64 = 0x1001;
const TAG_OFFSET: u64 = 0x1002;
const ENTRY_VALUE: u64 = 0x1003;
const ARG: u64 = 0x1005;
const EXTRACT_BITS_SEXT: u64 = 0x1006;
const EXTRACT_BITS_ZEXT: u64 = 0x1007;

/// The names of LLVM's own operations, from [`FRAGMENT`] up.
const LLVM_NAMES: [&str; 8] = [
    "fragment",
    "convert",
    "tag_offset",
    "entry_value",
    "implicit_pointer",
    "arg",
    "extract_bits_sext",
    "extract_bits_zext",
];

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Operation {
    /// Also `lit0` to `lit31`.
    Unsigned(u64),
    Signed(i64),
    PlusUnsigned(u64),
    Unary(UnaryOp),
    Binary(BinaryOp),
    Compare(Comparison),
    Dup,
    Drop,
    Over,
    Swap,
    Rot,
    Deref,
    /// With its size in bytes.
    DerefSize(u64),
    StackValue,
    /// Pushes an input, by its index in the argument list.
    Arg(u64),
    Convert {
        bits: u64,
        sign: Sign,
    },
    ExtractBits {
        offset: u64,
        bits: u64,
        sign: Sign,
    },
    /// `tag_offset`, or an `entry_value` of the input. Neither changes what an SSA value reads as.
    Transparent(u64),
    /// A register, an implicit pointer, an object address, or an operation that we do not know.
    Foreign(u64),
}

/// A range of a variable's bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Fragment {
    pub offset: u64,
    pub bits: u64,
}

impl Fragment {
    pub fn end(self) -> u64 {
        self.offset.saturating_add(self.bits)
    }

    /// `None` stands for the whole variable.
    pub fn overlap(a: Option<Self>, b: Option<Self>) -> bool {
        a.zip(b).is_none_or(|(a, b)| a.offset < b.end() && b.offset < a.end())
    }
}

/// An expression, with the fragment and clang's address-space tag set apart from the arithmetic.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default)]
pub struct Expression {
    pub operations: SmallVec<[Operation; 2]>,
    pub fragment: Option<Fragment>,
    /// The `N` of `constu N, swap, xderef`, which is a marker and no load.
    pub address_space: Option<u64>,
}

impl Expression {
    pub fn new(operations: &[Operation], fragment: Option<Fragment>) -> Self {
        Self { operations: operations.into(), fragment, address_space: None }
    }

    /// Never fails: what is unknown or cut short becomes [`Operation::Foreign`].
    pub fn parse(mut elements: &[u64]) -> Self {
        let mut expression = Self::default();
        while let [code, rest @ ..] = elements {
            let (arguments, rest) = rest.split_at(argument_count(*code).min(rest.len()));
            elements = rest;
            match (*code, arguments, expression.operations.as_slice()) {
                (FRAGMENT, &[offset, bits], _) if rest.is_empty() => {
                    expression.fragment = Some(Fragment { offset, bits })
                }
                (code, _, [before @ .., Operation::Unsigned(space), Operation::Swap])
                    if code == DW_OP_xderef.0.into() =>
                {
                    let length = before.len();
                    expression.address_space = Some(*space);
                    expression.operations.truncate(length);
                }
                (code, ..) => expression.operations.push(decode(code, arguments).unwrap_or(Operation::Foreign(code))),
            }
        }
        expression
    }

    /// Whether LLVM would read past the end of these elements. It looks for a missing argument only as far as the first
    /// register or entry value.
    pub fn overruns(elements: &[u64]) -> bool {
        let end_of = |start: usize| Some(start + 1 + argument_count(*elements.get(start)?));
        let ends_check = |operation: &Operation| matches!(operation, Operation::Foreign(_) | Operation::Transparent(_));
        std::iter::successors(Some(0), |&start| end_of(start)).last() > Some(elements.len())
            && Self::parse(elements).operations.iter().rev().skip(1).any(ends_check)
    }

    /// The elements for LLVM, without the address-space tag.
    pub fn elements(&self) -> SmallVec<[u64; 8]> {
        let mut elements = SmallVec::new();
        for operation in &self.operations {
            let (code, arguments) = operation.encode();
            elements.push(code);
            elements.extend(arguments);
        }
        if let Some(Fragment { offset, bits }) = self.fragment {
            elements.extend([FRAGMENT, offset, bits]);
        }
        elements
    }

    /// Whether it only names its one input.
    pub fn is_plain(&self) -> bool {
        matches!(self.operations.as_slice(), [] | [Operation::StackValue])
    }
}

fn argument_count(code: u64) -> usize {
    #[allow(non_upper_case_globals)]
    match (code, u8::try_from(code).map(DwOp)) {
        (FRAGMENT | CONVERT | EXTRACT_BITS_SEXT | EXTRACT_BITS_ZEXT, _) | (_, Ok(DW_OP_bregx)) => 2,
        (TAG_OFFSET | ENTRY_VALUE | ARG, _) => 1,
        (_, Ok(DW_OP_constu | DW_OP_consts | DW_OP_plus_uconst | DW_OP_deref_size | DW_OP_regx)) => 1,
        (_, Ok(code)) => (DW_OP_breg0.0..=DW_OP_breg31.0).contains(&code.0).into(),
        _ => 0,
    }
}

/// The operations that take no argument.
const SIMPLE: [(DwOp, Operation); 27] = [
    (DW_OP_deref, Operation::Deref),
    (DW_OP_stack_value, Operation::StackValue),
    (DW_OP_swap, Operation::Swap),
    (DW_OP_dup, Operation::Dup),
    (DW_OP_drop, Operation::Drop),
    (DW_OP_over, Operation::Over),
    (DW_OP_rot, Operation::Rot),
    (DW_OP_not, Operation::Unary(UnaryOp::Not)),
    (DW_OP_neg, Operation::Unary(UnaryOp::Negate)),
    (DW_OP_abs, Operation::Unary(UnaryOp::Abs)),
    (DW_OP_plus, Operation::Binary(BinaryOp::Add)),
    (DW_OP_minus, Operation::Binary(BinaryOp::Subtract)),
    (DW_OP_mul, Operation::Binary(BinaryOp::Multiply)),
    (DW_OP_div, Operation::Binary(BinaryOp::Divide)),
    (DW_OP_mod, Operation::Binary(BinaryOp::Remainder)),
    (DW_OP_and, Operation::Binary(BinaryOp::And)),
    (DW_OP_or, Operation::Binary(BinaryOp::Or)),
    (DW_OP_xor, Operation::Binary(BinaryOp::Xor)),
    (DW_OP_shl, Operation::Binary(BinaryOp::ShiftLeft)),
    (DW_OP_shr, Operation::Binary(BinaryOp::ShiftRight)),
    (DW_OP_shra, Operation::Binary(BinaryOp::ShiftRightSigned)),
    (DW_OP_eq, Operation::Compare(Comparison::Equal)),
    (DW_OP_ne, Operation::Compare(Comparison::NotEqual)),
    (DW_OP_lt, Operation::Compare(Comparison::Less)),
    (DW_OP_le, Operation::Compare(Comparison::LessOrEqual)),
    (DW_OP_gt, Operation::Compare(Comparison::Greater)),
    (DW_OP_ge, Operation::Compare(Comparison::GreaterOrEqual)),
];

#[allow(non_upper_case_globals)]
fn decode(code: u64, arguments: &[u64]) -> Option<Operation> {
    let Ok(standard) = u8::try_from(code).map(DwOp) else {
        return Some(match (code, arguments) {
            (CONVERT, &[bits, encoding]) => match DwAte(encoding.try_into().ok()?) {
                DW_ATE_signed | DW_ATE_signed_char => Operation::Convert { bits, sign: Sign::Signed },
                DW_ATE_unsigned | DW_ATE_unsigned_char => Operation::Convert { bits, sign: Sign::Unsigned },
                _ => return None,
            },
            (EXTRACT_BITS_SEXT, &[offset, bits]) => Operation::ExtractBits { offset, bits, sign: Sign::Signed },
            (EXTRACT_BITS_ZEXT, &[offset, bits]) => Operation::ExtractBits { offset, bits, sign: Sign::Unsigned },
            (ARG, &[index]) => Operation::Arg(index),
            (TAG_OFFSET, [_]) | (ENTRY_VALUE, [1]) => Operation::Transparent(code),
            _ => return None,
        });
    };
    Some(match (standard, arguments) {
        (DW_OP_constu, &[value]) => Operation::Unsigned(value),
        (DW_OP_consts, &[value]) => Operation::Signed(value.cast_signed()),
        (DW_OP_plus_uconst, &[value]) => Operation::PlusUnsigned(value),
        (DW_OP_deref_size, &[bytes]) => Operation::DerefSize(bytes),
        (DwOp(code), _) if (DW_OP_lit0.0..=DW_OP_lit31.0).contains(&code) => {
            Operation::Unsigned((code - DW_OP_lit0.0).into())
        }
        _ => SIMPLE.iter().find(|(code, _)| *code == standard)?.1,
    })
}

impl Operation {
    /// The DWARF code and the arguments.
    pub fn encode(self) -> (u64, SmallVec<[u64; 2]>) {
        let with = |code: u64, arguments: &[u64]| (code, arguments.into());
        match self {
            Self::Unsigned(value) => with(DW_OP_constu.0.into(), &[value]),
            Self::Signed(value) => with(DW_OP_consts.0.into(), &[value.cast_unsigned()]),
            Self::PlusUnsigned(value) => with(DW_OP_plus_uconst.0.into(), &[value]),
            Self::DerefSize(bytes) => with(DW_OP_deref_size.0.into(), &[bytes]),
            Self::Arg(index) => with(ARG, &[index]),
            Self::Convert { bits, sign: Sign::Signed } => with(CONVERT, &[bits, DW_ATE_signed.0.into()]),
            Self::Convert { bits, sign: Sign::Unsigned } => with(CONVERT, &[bits, DW_ATE_unsigned.0.into()]),
            Self::ExtractBits { offset, bits, sign: Sign::Signed } => with(EXTRACT_BITS_SEXT, &[offset, bits]),
            Self::ExtractBits { offset, bits, sign: Sign::Unsigned } => with(EXTRACT_BITS_ZEXT, &[offset, bits]),
            Self::Transparent(code) | Self::Foreign(code) => with(code, &[]),
            simple => with(simple.simple_code().0.into(), &[]),
        }
    }

    fn simple_code(self) -> DwOp {
        SIMPLE.iter().find(|(_, operation)| *operation == self).map_or(DW_OP_nop, |(code, _)| *code)
    }

    pub fn name(self) -> Cow<'static, str> {
        name(self.encode().0)
    }
}

impl From<Comparison> for DwOp {
    fn from(comparison: Comparison) -> Self {
        Operation::Compare(comparison).simple_code()
    }
}

pub(super) fn name(code: u64) -> Cow<'static, str> {
    let standard = || DwOp(code.try_into().ok()?).static_string().map(Cow::Borrowed);
    let own =
        || Some(format!("DW_OP_LLVM_{}", LLVM_NAMES.get(usize::try_from(code.checked_sub(FRAGMENT)?).ok()?)?).into());
    standard().or_else(own).unwrap_or_else(|| format!("operation {code:#x}").into())
}

impl fmt::Display for Expression {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let operations = self.operations.iter().map(|operation| {
            let mut text = operation.name().into_owned();
            match operation {
                Operation::Signed(value) => text += &format!(" {value}"),
                Operation::Convert { bits, sign: Sign::Signed } => text += &format!(" {bits} signed"),
                Operation::Convert { bits, sign: Sign::Unsigned } => text += &format!(" {bits} unsigned"),
                _ => text.extend(operation.encode().1.iter().map(|argument| format!(" {argument}"))),
            }
            text
        });
        let fragment = self.fragment.map(|Fragment { offset, bits }| format!("{} {offset} {bits}", name(FRAGMENT)));
        formatter.write_str(&operations.chain(fragment).collect::<Vec<_>>().join(", "))
    }
}
