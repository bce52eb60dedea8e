//! Writing a meaning in a consumer's operations, exactly or not at all.
//!
//! A debugger computes at the width of an address, may find anything in the bits above a narrower input, and keeps
//! the low bits of the result. SPIR-V gives an expression one input, and operands of 32 bits.

use smallvec::{SmallVec, smallvec};

use super::{BinaryOp, Meaning, Operation, Sign, Term, TermId, TermKind, UnaryOp, mask};

/// Far beyond any real expression, and within the operands of one SPIR-V instruction.
const MAX_OPERATIONS: usize = 60_000;

/// How much may be asked of the consumer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Reach {
    /// A value as it is, or memory at constant offsets.
    Memory,
    /// Also a value with constant offsets, which every debug set and every driver has.
    Offsets,
    /// Also narrowing, which is left to the debugger.
    Narrowing,
    /// Also the arithmetic and conversions of NonSemantic.Shader.DebugInfo.200.
    Arithmetic,
}

/// A meaning as operations on one input.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Fitted {
    pub input: usize,
    /// They end in `StackValue` or `Deref`, unless there are none.
    pub operations: SmallVec<[Operation; 2]>,
}

pub fn fit(meaning: &Meaning, reach: Reach, pointer_bits: u32) -> Option<Fitted> {
    let mut reversed: SmallVec<[Operation; 2]> = SmallVec::new();
    let mut id = meaning.root();
    let input = loop {
        let term = meaning.term(id);
        if let TermKind::Input(input) = term.kind {
            break input;
        }
        let (operations, needs) = step(meaning, id, pointer_bits)?;
        if needs > reach.max(Reach::Offsets) || term.bits > pointer_bits || reversed.len() > MAX_OPERATIONS {
            return None;
        }
        reversed.extend(operations.into_iter().rev());
        id = term.kind.operands().next()?;
    };
    reversed.reverse();
    let mut operations = reversed;
    if operations.last().is_some_and(|last| *last != Operation::Deref) {
        (reach > Reach::Memory).then(|| operations.push(Operation::StackValue))?;
    }
    Some(Fitted { input, operations })
}

type Step = (SmallVec<[Operation; 4]>, Reach);

/// The operations that take a term's first operand to the term.
fn step(meaning: &Meaning, id: TermId, pointer_bits: u32) -> Option<Step> {
    let Term { kind, bits } = meaning.term(id);
    let is_root = id == meaning.root();
    match kind {
        TermKind::Load(_) if is_root || bits == pointer_bits => Some((smallvec![Operation::Deref], Reach::Offsets)),
        TermKind::Truncate(_) => Some((smallvec![], Reach::Narrowing)),
        TermKind::Unary(UnaryOp::Not, _) => Some((smallvec![Operation::Unary(UnaryOp::Not)], Reach::Arithmetic)),
        TermKind::Binary(op, _, right) => with_constant(op, meaning.constant(right)?, bits, pointer_bits),
        // A conversion leaves a typed value, which DWARF does not let meet a literal.
        TermKind::Extend(sign, source) if is_root => {
            let convert = |bits: u32| Operation::Convert { bits: bits.into(), sign };
            let source_bits = meaning.term(source).bits;
            let is_whole_bytes = [source_bits, bits].iter().all(|bits| [8, 16, 32, 64].contains(bits));
            is_whole_bytes.then(|| (smallvec![convert(source_bits), convert(bits)], Reach::Arithmetic))
        }
        _ => None,
    }
}

fn with_constant(op: BinaryOp, constant: u64, bits: u32, pointer_bits: u32) -> Option<Step> {
    let operand = |value: u64| u32::try_from(value).ok().map(u64::from);
    let apply = |op, value| Some([Operation::Unsigned(operand(value)?), Operation::Binary(op)]);
    let operations = match op {
        BinaryOp::Add | BinaryOp::Subtract => {
            let number = Sign::Signed.read(constant, bits);
            let magnitude = operand(number.unsigned_abs().try_into().ok()?)?;
            let operations = if (number < 0) == (op == BinaryOp::Subtract) {
                smallvec![Operation::PlusUnsigned(magnitude)]
            } else {
                apply(BinaryOp::Subtract, magnitude)?.into_iter().collect()
            };
            return Some((operations, Reach::Offsets));
        }
        _ if op.is_modular() => apply(op, constant)?.into_iter().collect(),
        BinaryOp::ShiftRight if bits < pointer_bits => {
            apply(BinaryOp::And, mask(bits))?.into_iter().chain(apply(op, constant)?).collect()
        }
        // DWARF's remainder is unsigned.
        BinaryOp::Remainder => return None,
        _ if bits == pointer_bits => apply(op, constant)?.into_iter().collect(),
        _ => return None,
    };
    Some((operations, Reach::Arithmetic))
}
