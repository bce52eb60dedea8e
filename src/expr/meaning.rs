//! What an expression computes.
//!
//! An expression mirrors the instructions that the optimizer deleted. So a value enters at the width of its LLVM
//! type, arithmetic wraps at that width, and a conversion extends by the sign of its source. Wherever the deleted
//! instructions could have been one of several, the expression has no meaning.

use smallvec::SmallVec;

use super::term::wrap;
use super::{BinaryOp, Comparison, Expression, Operation, Problem, Sign, Term, TermId, TermKind, mask};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum InputKind {
    /// An integer, or a float by its bits.
    Scalar,
    Pointer,
    Constant(u64),
    /// A vector or an aggregate.
    Compound,
}

/// One of a record's operands.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Input {
    pub kind: InputKind,
    pub bits: u64,
    /// A constant that is added to the operand first.
    pub offset: i64,
}

/// What a record's expression yields.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Role {
    Value,
    Address,
}

/// The variable, or the fragment of it, that an expression describes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Target {
    pub bits: Option<u64>,
    /// The width of a lane, if the variable is a vector.
    pub lane_bits: Option<u64>,
    pub pointer_bits: u32,
}

/// A variable's value as a graph of terms, with constants folded.
///
/// A [`TermKind::Load`] at the root stands for the whole variable in memory, whatever its size.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Meaning {
    terms: Vec<Term>,
    root: TermId,
}

impl Meaning {
    pub fn of(expression: &Expression, inputs: &[Input], role: Role, target: Target) -> Result<Self, Problem> {
        let mut machine = Machine { terms: Vec::new(), stack: SmallVec::new(), inputs, target };
        let has_arguments = expression.operations.iter().any(|operation| matches!(operation, Operation::Arg(_)));
        match inputs {
            _ if has_arguments => {}
            [] => {}
            [_] => machine.run(Operation::Arg(0))?,
            _ => return Err(Problem::Malformed),
        }
        let (operations, is_stack_value) = match expression.operations.as_slice() {
            [operations @ .., Operation::StackValue] => (operations, true),
            operations => (operations, false),
        };
        let mut is_address = role == Role::Address && !is_stack_value;
        for &operation in operations {
            // Under a declare, the bits are taken from the memory at the address.
            if is_address && matches!(operation, Operation::ExtractBits { .. }) {
                machine.run(Operation::Deref)?;
                is_address = false;
            }
            machine.run(operation)?;
        }
        if is_address {
            machine.run(Operation::Deref)?;
        }

        let top = machine.pop()?;
        // LLVM's manual reads this as a value, and its back ends as an address.
        let ends_in_offset = matches!(operations.last(), Some(Operation::PlusUnsigned(_) | Operation::Binary(_)));
        if role == Role::Value
            && !is_stack_value
            && ends_in_offset
            && matches!(top, Entry::Term { is_address: true, .. })
        {
            return Err(Problem::AddressOrValue);
        }
        let root = machine.widen_to_target(top)?;
        let meaning = Self { terms: machine.terms, root };
        meaning.check_lanes(target)?;
        Ok(meaning)
    }

    pub fn root(&self) -> TermId {
        self.root
    }

    pub fn term(&self, id: TermId) -> Term {
        self.terms[id]
    }

    pub fn constant(&self, id: TermId) -> Option<u64> {
        constant(&self.terms, id)
    }

    /// `last` and every term that it depends on, operands first.
    pub fn terms_up_to(&self, last: TermId) -> impl Iterator<Item = (TermId, Term)> {
        let mut is_needed = vec![false; last + 1];
        is_needed[last] = true;
        for id in (0..=last).rev() {
            if is_needed[id] {
                self.terms[id].kind.operands().for_each(|operand| is_needed[operand] = true);
            }
        }
        self.terms.iter().copied().enumerate().zip(is_needed).filter_map(|(term, is_needed)| is_needed.then_some(term))
    }

    /// Bit casts leave no trace, so scalar inputs of a vector variable may have been vectors when they were combined.
    fn check_lanes(&self, target: Target) -> Result<(), Problem> {
        let root = self.term(self.root);
        let is_lane_safe = match root.kind {
            TermKind::Input(_) | TermKind::Constant(_) | TermKind::Load(_) | TermKind::Truncate(_) => true,
            _ => target.lane_bits.is_none_or(|lane_bits| target.bits.unwrap_or(root.bits.into()) <= lane_bits),
        };
        is_lane_safe.then_some(()).ok_or(Problem::VectorArithmetic)
    }
}

fn constant(terms: &[Term], id: TermId) -> Option<u64> {
    if let TermKind::Constant(value) = terms[id].kind { Some(value) } else { None }
}

#[derive(Clone, Copy)]
enum Entry {
    /// It takes its width from the value that it meets.
    Literal(u64, Sign),
    Term {
        id: TermId,
        sign: Option<Sign>,
        is_address: bool,
    },
}

impl Entry {
    fn of(id: TermId, sign: Option<Sign>) -> Self {
        Self::Term { id, sign, is_address: false }
    }

    fn sign(self) -> Option<Sign> {
        match self {
            Self::Literal(_, sign) => Some(sign),
            Self::Term { sign, .. } => sign,
        }
    }

    fn is_address(self) -> bool {
        matches!(self, Self::Term { is_address: true, .. })
    }
}

/// Runs an expression on terms in place of numbers.
struct Machine<'a> {
    terms: Vec<Term>,
    stack: SmallVec<[Entry; 4]>,
    inputs: &'a [Input],
    target: Target,
}

impl Machine<'_> {
    fn run(&mut self, operation: Operation) -> Result<(), Problem> {
        let depth = self.stack.len();
        let from_top = |count: usize| depth.checked_sub(count).ok_or(Problem::Malformed);
        let result = match operation {
            Operation::Unsigned(value) => Entry::Literal(value, Sign::Unsigned),
            Operation::Signed(value) => Entry::Literal(value.cast_unsigned(), Sign::Signed),
            Operation::Arg(index) => self.input(index)?,
            Operation::PlusUnsigned(value) => {
                let left = self.pop()?;
                self.binary(BinaryOp::Add, left, Entry::Literal(value, Sign::Unsigned))?
            }
            Operation::Binary(op) => {
                let (right, left) = (self.pop()?, self.pop()?);
                self.binary(op, left, right)?
            }
            Operation::Compare(comparison) => {
                let (right, left) = (self.pop()?, self.pop()?);
                self.compare(comparison, left, right)?
            }
            Operation::Unary(op) => match self.pop()? {
                Entry::Literal(value, sign) => Entry::Literal(op.apply(value, 64), sign),
                Entry::Term { id, sign, .. } => Entry::of(self.add(TermKind::Unary(op, id), self.terms[id].bits), sign),
            },
            Operation::Dup => self.stack[from_top(1)?],
            Operation::Over => self.stack[from_top(2)?],
            Operation::Drop => return self.pop().map(drop),
            Operation::Swap => self.stack.remove(from_top(2)?),
            Operation::Rot => return from_top(3).map(|third| self.stack[third..].rotate_right(1)),
            Operation::Deref => self.load(self.target.pointer_bits.into())?,
            Operation::DerefSize(bytes) => self.load(bytes.saturating_mul(8))?,
            Operation::Convert { bits, sign } => {
                let source = self.pop()?;
                let id = self.term_of(source, 64);
                Entry::of(self.resize(id, width(bits)?, source.sign())?, Some(sign))
            }
            Operation::ExtractBits { offset, bits, sign } => self.extract(offset, width(bits)?, sign)?,
            Operation::Transparent(_) => return Ok(()),
            Operation::StackValue => return Err(Problem::Malformed),
            Operation::Foreign(code) => return Err(Problem::Unsupported(code)),
        };
        self.stack.push(result);
        Ok(())
    }

    fn pop(&mut self) -> Result<Entry, Problem> {
        self.stack.pop().ok_or(Problem::Malformed)
    }

    /// Adds a term, folded if its operands are constant.
    fn add(&mut self, kind: TermKind, bits: u32) -> TermId {
        let read = |id: TermId, sign: Sign| Some(sign.read(constant(&self.terms, id)?, self.terms[id].bits));
        let value = |id: TermId| constant(&self.terms, id);
        let folded = match kind {
            TermKind::Input(_) | TermKind::Constant(_) | TermKind::Load(_) => None,
            TermKind::Unary(op, a) => value(a).map(|a| op.apply(a, bits)),
            TermKind::Binary(op, a, b) => value(a).zip(value(b)).and_then(|(a, b)| op.apply(a, b, bits)),
            TermKind::Compare(comparison, sign, a, b) => {
                read(a, sign).zip(read(b, sign)).map(|(a, b)| comparison.holds(a, b).into())
            }
            TermKind::Truncate(a) => value(a).map(|a| a & mask(bits)),
            TermKind::Extend(sign, a) => read(a, sign).map(|a| wrap(a, bits)),
        };
        self.terms.push(Term { kind: folded.map_or(kind, TermKind::Constant), bits });
        self.terms.len() - 1
    }

    fn term_of(&mut self, entry: Entry, literal_bits: u32) -> TermId {
        match entry {
            Entry::Literal(value, _) => self.add(TermKind::Constant(value & mask(literal_bits)), literal_bits),
            Entry::Term { id, .. } => id,
        }
    }

    fn input(&mut self, index: u64) -> Result<Entry, Problem> {
        let index = usize::try_from(index).map_err(|_| Problem::Malformed)?;
        let input = self.inputs.get(index).ok_or(Problem::Malformed)?;
        let kind = match input.kind {
            InputKind::Compound => return Err(Problem::VectorArithmetic),
            InputKind::Constant(value) => TermKind::Constant(value),
            InputKind::Scalar | InputKind::Pointer => TermKind::Input(index),
        };
        let id = self.add(kind, width(input.bits)?);
        let entry = Entry::Term { id, sign: None, is_address: input.kind == InputKind::Pointer };
        self.binary(BinaryOp::Add, entry, Entry::Literal(input.offset.cast_unsigned(), Sign::Signed))
    }

    /// Brings two operands to one width. With `wraps`, a literal may have more bits than that.
    fn pair(&mut self, left: Entry, right: Entry, wraps: bool) -> Result<(TermId, TermId, u32), Problem> {
        let bits_of = |entry| if let Entry::Term { id, .. } = entry { Some(self.terms[id].bits) } else { None };
        let bits = bits_of(left).or(bits_of(right)).unwrap_or(64);
        let has_width = |entry| match entry {
            Entry::Term { id, .. } => self.terms[id].bits == bits,
            Entry::Literal(value, _) => {
                wraps && bits > 1 || value <= mask(bits) || wrap(Sign::Signed.read(value, bits), 64) == value
            }
        };
        if !has_width(left) || !has_width(right) {
            return Err(Problem::UnequalWidths);
        }
        Ok((self.term_of(left, bits), self.term_of(right, bits), bits))
    }

    fn binary(&mut self, op: BinaryOp, left: Entry, right: Entry) -> Result<Entry, Problem> {
        let sign = match (left, right) {
            (_, Entry::Literal(0, _)) if op == BinaryOp::Add => return Ok(left),
            (Entry::Literal(a, sign), Entry::Literal(b, other)) => {
                let sign = if other == Sign::Signed { other } else { sign };
                return Ok(Entry::Literal(op.apply(a, b, 64).ok_or(Problem::Undefined)?, sign));
            }
            (Entry::Literal(..), term) | (term, Entry::Literal(..)) => term.sign(),
            _ => left.sign().filter(|_| left.sign() == right.sign()),
        };
        let (a, b, bits) = self.pair(left, right, op.is_modular() && op != BinaryOp::ShiftLeft)?;
        if constant(&self.terms, b).is_some_and(|b| !op.is_defined_for(b, bits)) {
            return Err(Problem::Undefined);
        }
        let (a, b) = if op.is_commutative() && constant(&self.terms, a).is_some() { (b, a) } else { (a, b) };
        let id = self.add(TermKind::Binary(op, a, b), bits);
        Ok(Entry::Term { id, sign, is_address: left.is_address() || right.is_address() })
    }

    fn compare(&mut self, comparison: Comparison, left: Entry, right: Entry) -> Result<Entry, Problem> {
        let sign = match (left, right) {
            _ if !comparison.is_ordered() => Sign::Unsigned,
            (_, Entry::Literal(_, sign)) | (Entry::Literal(_, sign), _) => sign,
            _ => return Err(Problem::ComparisonSign(comparison)),
        };
        let (a, b, _) = self.pair(left, right, false)?;
        Ok(Entry::of(self.add(TermKind::Compare(comparison, sign, a, b), 1), Some(Sign::Unsigned)))
    }

    fn load(&mut self, bits: u64) -> Result<Entry, Problem> {
        let Entry::Term { id, is_address: true, .. } = self.pop()? else { return Err(Problem::DerefOfValue) };
        let bits = width(bits)?;
        let is_address = bits == self.target.pointer_bits;
        Ok(Entry::Term { id: self.add(TermKind::Load(id), bits), sign: None, is_address })
    }

    fn resize(&mut self, id: TermId, bits: u32, source_sign: Option<Sign>) -> Result<TermId, Problem> {
        Ok(match bits.cmp(&self.terms[id].bits) {
            std::cmp::Ordering::Equal => id,
            std::cmp::Ordering::Less => self.add(TermKind::Truncate(id), bits),
            std::cmp::Ordering::Greater => {
                self.add(TermKind::Extend(source_sign.ok_or(Problem::ExtensionSign)?, id), bits)
            }
        })
    }

    fn extract(&mut self, offset: u64, bits: u32, sign: Sign) -> Result<Entry, Problem> {
        let source = self.pop()?;
        let source = self.term_of(source, 64);
        let source_bits = self.terms[source].bits;
        if offset.saturating_add(bits.into()) > source_bits.into() {
            return Err(Problem::UnequalWidths);
        }
        let shifted =
            self.binary(BinaryOp::ShiftRight, Entry::of(source, None), Entry::Literal(offset, Sign::Unsigned))?;
        let shifted = self.term_of(shifted, source_bits);
        let field = self.resize(shifted, bits, None)?;
        let result_bits = self.target.bits.map_or(Ok(source_bits), width)?;
        Ok(Entry::of(self.resize(field, result_bits, Some(sign))?, Some(sign)))
    }

    /// Gives the result at least the variable's width, where only one extension can be meant.
    fn widen_to_target(&mut self, top: Entry) -> Result<TermId, Problem> {
        let literal_bits = if let Entry::Literal(..) = top { self.target.bits.map_or(Ok(64), width)? } else { 64 };
        let id = self.term_of(top, literal_bits);
        let Term { kind, bits } = self.terms[id];
        let Some(target_bits) = self.target.bits.filter(|&target_bits| target_bits > bits.into()) else {
            return Ok(id);
        };
        let sign = match kind {
            TermKind::Load(_) if top.is_address() => return Ok(id),
            _ if bits == 1 => top.sign().unwrap_or(Sign::Unsigned),
            TermKind::Constant(value) if top.sign().is_none() && Sign::Signed.read(value, bits) >= 0 => Sign::Unsigned,
            // Not even after a conversion: LLVM 19 leaves such records when it narrows the code and loses upper bits.
            _ => return Err(Problem::NarrowValue),
        };
        self.resize(id, width(target_bits)?, Some(sign))
    }
}

fn width(bits: u64) -> Result<u32, Problem> {
    match u32::try_from(bits) {
        Ok(0) => Err(Problem::Malformed),
        Ok(bits @ 1..=64) => Ok(bits),
        _ => Err(Problem::TooWide),
    }
}
