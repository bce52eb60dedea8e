//! Rung 3: ordinary instructions that compute what an expression means.
//!
//! They have no effect and cannot trap. Every term is held zero-extended in 32 or 64 bits, so they need no integer
//! type that the code may lack.

use std::rc::Rc;

use smallvec::{SmallVec, smallvec};

use crate::expr::{BinaryOp, Comparison, Meaning, Sign, Term, TermId, TermKind, UnaryOp, mask};
use crate::findings::Obstacle;
use crate::llvm::{Builder, IntPredicate, Module, Opcode, Type, TypeKind, Value};
use crate::survey::CodeTypes;

pub type Inputs<'m> = SmallVec<[Value<'m>; 2]>;

/// What goes into a variable's home.
#[derive(Clone)]
pub struct Computation<'m>(Source<'m>);

#[derive(Clone)]
enum Source<'m> {
    Copy { value: Value<'m>, is_address: bool },
    Lane(Value<'m>, u32),
    Terms(Rc<Terms<'m>>),
}

impl<'m> Computation<'m> {
    pub fn new(meaning: Meaning, operands: Inputs<'m>, code_types: &CodeTypes<'m>) -> Result<Self, Obstacle> {
        Terms::new(meaning, operands, code_types).map(|terms| Self(Source::Terms(Rc::new(terms))))
    }

    pub fn copy_of(value: Value<'m>, is_address: bool) -> Self {
        Self(Source::Copy { value, is_address })
    }

    pub fn lane_of(vector: Value<'m>, lane: u32) -> Self {
        Self(Source::Lane(vector, lane))
    }

    pub fn inputs(&self) -> Inputs<'m> {
        match &self.0 {
            Source::Copy { value, .. } | Source::Lane(value, _) => smallvec![*value],
            Source::Terms(terms) => terms.inputs(),
        }
    }

    /// Whether the result is the variable's address, and not its value.
    pub fn gives_address(&self) -> bool {
        match &self.0 {
            Source::Copy { is_address, .. } => *is_address,
            Source::Lane(..) => false,
            Source::Terms(terms) => terms.gives_address(),
        }
    }

    /// Whether a record of the result stays true when a driver's optimizer takes the instructions out.
    pub fn folds_back_exactly(&self) -> bool {
        if let Source::Terms(terms) = &self.0 { terms.folds_back_exactly() } else { true }
    }

    pub fn ty(&self, module: Module<'m>) -> Type<'m> {
        match &self.0 {
            Source::Copy { value, .. } => value.ty(),
            Source::Lane(vector, _) => {
                if let TypeKind::Vector(lane, _) = vector.ty().kind() {
                    lane
                } else {
                    vector.ty()
                }
            }
            Source::Terms(terms) => module.int_type(terms.meaning.term(terms.last).bits.next_multiple_of(32)),
        }
    }

    pub fn build(&self, builder: &Builder<'m>) -> Value<'m> {
        match &self.0 {
            Source::Copy { value, .. } => *value,
            Source::Lane(vector, lane) => builder.lane(*vector, *lane),
            Source::Terms(terms) => terms.build(builder),
        }
    }
}

struct Terms<'m> {
    meaning: Meaning,
    operands: Inputs<'m>,
    /// The root, or its address if the variable is in memory.
    last: TermId,
}

impl<'m> Terms<'m> {
    fn new(meaning: Meaning, operands: Inputs<'m>, code_types: &CodeTypes<'m>) -> Result<Self, Obstacle> {
        let last =
            if let TermKind::Load(address) = meaning.term(meaning.root()).kind { address } else { meaning.root() };
        for (_, Term { kind, bits }) in meaning.terms_up_to(last) {
            match kind {
                TermKind::Load(_) => return Err(Obstacle::Load),
                _ if bits > 32 => code_types.require_int(64)?,
                TermKind::Input(index) if bits == 16 && matches!(operands[index].ty().kind(), TypeKind::Float(_)) => {
                    code_types.require_int(16)?;
                }
                _ => {}
            }
        }
        Ok(Self { meaning, operands, last })
    }

    fn inputs(&self) -> Inputs<'m> {
        let input = |(_, term): (_, Term)| {
            if let TermKind::Input(index) = term.kind { Some(self.operands[index]) } else { None }
        };
        self.meaning.terms_up_to(self.last).filter_map(input).collect()
    }

    fn gives_address(&self) -> bool {
        self.last != self.meaning.root()
    }

    /// Whether a debugger gets the right value after a driver's optimizer has folded the instructions back into an
    /// expression. That expression is evaluated at the width of an address, and compares and divides by fixed signs.
    fn folds_back_exactly(&self) -> bool {
        let is_exact = |(_, term): (_, Term)| match term.kind {
            TermKind::Input(_) | TermKind::Constant(_) | TermKind::Truncate(_) => true,
            TermKind::Binary(BinaryOp::ShiftLeft, _, amount) => self.meaning.constant(amount).is_some(),
            TermKind::Binary(op, ..) => op.is_modular(),
            TermKind::Unary(op, _) => op != UnaryOp::Abs,
            TermKind::Compare(..) | TermKind::Extend(..) | TermKind::Load(_) => false,
        };
        !self.gives_address() && self.meaning.terms_up_to(self.last).all(is_exact)
    }

    fn build(&self, builder: &Builder<'m>) -> Value<'m> {
        let mut values = vec![builder.module().undefined(); self.last + 1];
        for (id, term) in self.meaning.terms_up_to(self.last) {
            let at = |bits| Width { builder, bits };
            let operand = |id: TermId| (at(self.meaning.term(id).bits), values[id]);
            let width = at(term.bits);
            values[id] = match term.kind {
                TermKind::Input(index) => width.input(self.operands[index]),
                TermKind::Constant(value) => width.constant(value),
                TermKind::Unary(op, a) => width.unary(op, values[a]),
                TermKind::Binary(op, a, b) => width.binary(op, values[a], values[b]),
                TermKind::Compare(comparison, sign, a, b) => {
                    let (source, left) = operand(a);
                    let (left, right) = (source.extend(left, sign), source.extend(values[b], sign));
                    width.hold(builder.compare(predicate(comparison, sign), left, right))
                }
                TermKind::Truncate(a) => width.wrap(width.hold(values[a])),
                TermKind::Extend(Sign::Unsigned, a) => width.hold(values[a]),
                TermKind::Extend(Sign::Signed, a) => {
                    let (source, value) = operand(a);
                    width.wrap(builder.cast(Opcode::SExt, source.extend(value, Sign::Signed), width.container()))
                }
                TermKind::Load(_) => unreachable!("`new` refuses loads"),
            };
        }
        values[self.last]
    }
}

/// Arithmetic at one width.
#[derive(Clone, Copy)]
struct Width<'b, 'm> {
    builder: &'b Builder<'m>,
    bits: u32,
}

impl<'m> Width<'_, 'm> {
    fn container_bits(self) -> u32 {
        self.bits.next_multiple_of(32)
    }

    fn container(self) -> Type<'m> {
        self.builder.module().int_type(self.container_bits())
    }

    fn constant(self, value: u64) -> Value<'m> {
        self.builder.module().int(self.container_bits(), value)
    }

    fn hold(self, integer: Value<'m>) -> Value<'m> {
        self.builder.resize(integer, self.container())
    }

    fn input(self, value: Value<'m>) -> Value<'m> {
        let cast = if value.ty().is_pointer() { Opcode::PtrToInt } else { Opcode::BitCast };
        self.hold(self.builder.cast(cast, value, self.builder.module().int_type(self.bits)))
    }

    /// Clears the bits above the width.
    fn wrap(self, value: Value<'m>) -> Value<'m> {
        if self.bits == self.container_bits() {
            value
        } else {
            self.builder.binary(Opcode::And, value, self.constant(mask(self.bits)))
        }
    }

    /// Fills the bits above the width by `sign`.
    fn extend(self, value: Value<'m>, sign: Sign) -> Value<'m> {
        let spare = self.container_bits() - self.bits;
        if spare == 0 || sign == Sign::Unsigned {
            return value;
        }
        let spare = self.constant(spare.into());
        self.builder.binary(Opcode::AShr, self.builder.binary(Opcode::Shl, value, spare), spare)
    }

    fn unary(self, op: UnaryOp, value: Value<'m>) -> Value<'m> {
        let negated = || self.binary(BinaryOp::Subtract, self.constant(0), value);
        match op {
            UnaryOp::Not => self.builder.binary(Opcode::Xor, value, self.constant(mask(self.bits))),
            UnaryOp::Negate => negated(),
            UnaryOp::Abs => {
                let is_negative = self.builder.compare(IntPredicate::UGT, value, self.constant(mask(self.bits) >> 1));
                self.builder.select(is_negative, negated(), value)
            }
        }
    }

    fn binary(self, op: BinaryOp, left: Value<'m>, right: Value<'m>) -> Value<'m> {
        let build = |opcode, left, right| self.builder.binary(opcode, left, right);
        let signed = |value| self.extend(value, Sign::Signed);
        let divide = |opcode| {
            let dividend = signed(left);
            build(opcode, dividend, self.safe_divisor(dividend, signed(right)))
        };
        self.wrap(match op {
            BinaryOp::And => return build(Opcode::And, left, right),
            BinaryOp::Or => return build(Opcode::Or, left, right),
            BinaryOp::Xor => return build(Opcode::Xor, left, right),
            BinaryOp::ShiftRight => return build(Opcode::LShr, left, right),
            BinaryOp::Add => build(Opcode::Add, left, right),
            BinaryOp::Subtract => build(Opcode::Sub, left, right),
            BinaryOp::Multiply => build(Opcode::Mul, left, right),
            BinaryOp::ShiftLeft => build(Opcode::Shl, left, right),
            BinaryOp::ShiftRightSigned => build(Opcode::AShr, signed(left), right),
            BinaryOp::Divide => divide(Opcode::SDiv),
            BinaryOp::Remainder => divide(Opcode::SRem),
        })
    }

    /// Gives 1 in place of a divisor that would trap. For the one quotient that overflows, that is the wrapped result.
    fn safe_divisor(self, dividend: Value<'m>, divisor: Value<'m>) -> Value<'m> {
        if divisor.signed_integer().is_some_and(|divisor| divisor != 0 && divisor != -1) {
            return divisor;
        }
        let equals = |value, constant| self.builder.compare(IntPredicate::EQ, value, self.constant(constant));
        let minimum = 1 << (self.container_bits() - 1);
        let overflows = self.builder.binary(Opcode::And, equals(dividend, minimum), equals(divisor, u64::MAX));
        let traps = self.builder.binary(Opcode::Or, equals(divisor, 0), overflows);
        self.builder.select(traps, self.constant(1), divisor)
    }
}

fn predicate(comparison: Comparison, sign: Sign) -> IntPredicate {
    let (signed, unsigned) = match comparison {
        Comparison::Equal => (IntPredicate::EQ, IntPredicate::EQ),
        Comparison::NotEqual => (IntPredicate::NE, IntPredicate::NE),
        Comparison::Less => (IntPredicate::SLT, IntPredicate::ULT),
        Comparison::LessOrEqual => (IntPredicate::SLE, IntPredicate::ULE),
        Comparison::Greater => (IntPredicate::SGT, IntPredicate::UGT),
        Comparison::GreaterOrEqual => (IntPredicate::SGE, IntPredicate::UGE),
    };
    if sign == Sign::Signed { signed } else { unsigned }
}
