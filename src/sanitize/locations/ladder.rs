//! The ladder: each location is kept, rewritten, computed or given up, whichever holds first.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::compute::{Computation, Inputs};
use super::plan::{Location, Plan};
use super::reach::Held;
use super::site::Site;
use crate::expr::{self, Expression, Fragment, Input, InputKind, Meaning, Operation, Problem, Reach, Role, Target};
use crate::findings::{Cause, Obstacle};
use crate::llvm::{Global, Kind, Listed, Module, Node, Opcode, Operands, RecordKind, TypeKind, Value, ValueKind};
use crate::sanitize::constants::{self, Words};
use crate::sanitize::consumer::Consumer;
use crate::sanitize::types::{Layout, Types};
use crate::survey::{CodeTypes, Storage, address_space};

/// The part of a variable that a record is about.
#[derive(Clone, Copy)]
struct Part {
    layout: Layout,
    fragment: Option<Fragment>,
}

impl Part {
    fn bits(self) -> Option<u64> {
        self.fragment.map(|fragment| fragment.bits).or(self.layout.bits)
    }

    /// The fragment for a range of this part's bits, or `None` for all of the variable.
    fn piece(self, offset: u64, bits: u64) -> Option<Fragment> {
        let offset = offset + self.fragment.map_or(0, |fragment| fragment.offset);
        (offset != 0 || self.layout.bits.is_some_and(|whole| bits < whole) || self.fragment.is_some())
            .then_some(Fragment { offset, bits })
    }
}

pub struct Ladder<'a, 'm> {
    module: Module<'m>,
    pub consumer: Consumer,
    /// What keeps rung 3 from adding instructions to the present function, if anything does.
    pub hindrance: Option<Obstacle>,
    code_types: &'a CodeTypes<'m>,
    pub types: Types<'m>,
    /// Each expression of the input, with the node that says the same without the address-space tag.
    expressions: FxHashMap<Node<'m>, (Rc<Expression>, Node<'m>)>,
}

impl<'a, 'm> Ladder<'a, 'm> {
    pub fn new(module: Module<'m>, consumer: Consumer, code_types: &'a CodeTypes<'m>) -> Self {
        Self {
            module,
            consumer,
            hindrance: None,
            code_types,
            types: Types::new(module),
            expressions: FxHashMap::default(),
        }
    }

    /// Takes one record down the ladder. Gives the fragment that it is about, and its plan or why it has none.
    pub fn climb(&mut self, record: &Listed<'m>, layout: Layout) -> (Option<Fragment>, Result<Plan<'m>, Cause>) {
        if record.kind == RecordKind::Label {
            return (None, Ok(Plan::Leave));
        }
        let Some(node) = record.expression.filter(|node| node.kind() == Kind::Expression) else {
            return (None, Err(Cause::Expression(Problem::Malformed)));
        };
        let module = self.module;
        let (expression, untagged) = self.expressions.entry(node).or_insert_with(|| {
            let expression = Expression::parse(node.elements());
            let is_foreign =
                |operation: &Operation| matches!(operation, Operation::Foreign(_) | Operation::Transparent(_));
            let untagged = if expression.operations.iter().any(is_foreign) {
                node
            } else {
                module.expression(&expression.elements())
            };
            (Rc::new(expression), untagged)
        });
        let (expression, untagged) = (expression.clone(), *untagged);
        let is_plain = expression.is_plain() || expression.operations.last() == Some(&Operation::Deref);
        let is_fit_for_llc = self.consumer == Consumer::Llc
            && (record.kind != RecordKind::Value || is_plain && !matches!(record.operands, Operands::List(_)));
        if is_fit_for_llc && (record.kind != RecordKind::Value || self.hindrance.is_some()) {
            return (expression.fragment, Ok(Plan::Leave));
        }
        let fragment =
            expression.fragment.filter(|fragment| fragment.offset != 0 || Some(fragment.bits) != layout.bits);
        let operands = live_operands(record, &expression);
        if let Some(problem) = fragment.and_then(|fragment| fragment_problem(fragment, layout)) {
            return (None, operands.map_or(Ok(Plan::End), |_| Err(problem)));
        }
        let Some(operands) = operands else { return (fragment, Ok(Plan::End)) };

        let is_declare = record.kind == RecordKind::Declare;
        let plan =
            self.plan(&expression, operands, is_declare, Part { layout, fragment }, untagged).map(|plan| match plan {
                Planned::One(location) => {
                    let is_same = matches!(record.kind, RecordKind::Value | RecordKind::Declare)
                        && location.is_declare == is_declare
                        && location.expression == untagged
                        && matches!(record.operands, Operands::One(Some(operand)) if operand == location.operand);
                    if is_same { Plan::Keep(location) } else { Plan::Rewrite([location].into()) }
                }
                Planned::Other(plan) => plan,
            });
        (fragment, plan.or_else(|cause| if is_fit_for_llc { Ok(Plan::Leave) } else { Err(cause) }))
    }

    fn plan(
        &self,
        expression: &Expression,
        operands: &[Value<'m>],
        is_declare: bool,
        part: Part,
        untagged: Node<'m>,
    ) -> Result<Planned<'m>, Cause> {
        if let &[operand] = operands {
            let as_it_is = Planned::One(Location { is_declare, operand, expression: untagged });
            let is_unchanged = part.fragment == expression.fragment;
            match expression.operations.as_slice() {
                // These two are most records, so they take no detour through their meaning.
                [] if is_declare && is_unchanged && operand.is_slot() => return Ok(as_it_is),
                [Operation::Deref] if !is_declare && is_unchanged && operand.is_slot() => return Ok(as_it_is),
                _ if !is_declare && expression.is_plain() => match self.plain(operand, part)? {
                    Plain::Whole if is_unchanged => return Ok(as_it_is),
                    Plain::Whole => return Ok(self.located(false, operand, &[], part.fragment)),
                    Plain::Low(bits) => return Ok(self.located(false, operand, &[], part.piece(0, bits))),
                    Plain::Words(words) => return self.in_words(&words, part),
                    Plain::NeedsMeaning => {}
                },
                _ => {}
            }
            if let Some(plan) = self.extended_load(expression, operand, part).filter(|_| !is_declare) {
                return Ok(plan);
            }
        }
        self.by_meaning(expression, operands, is_declare, part)
    }

    /// What a home would hold for this site, if it can hold that.
    pub fn source(&mut self, site: &Site<'m>) -> Option<Computation<'m>> {
        if let Plan::Compute(computation) = &site.plan {
            return Some(computation.clone());
        }
        let Location { operand, expression, is_declare } = site.plan.location()?;
        let ty = operand.ty();
        let mut expression = Expression::parse(expression.elements());
        expression.operations.extend(is_declare.then_some(Operation::Deref));
        let is_storable = match ty.kind() {
            TypeKind::Pointer(space) => space <= address_space::GENERIC && self.can_store_pointers(),
            _ => constants::is_native_type(ty),
        };
        match expression.operations[..] {
            _ if site.is_handle => None,
            [] if is_storable => Some(Computation::copy_of(operand, false)),
            [Operation::Deref] if is_storable => Some(Computation::copy_of(operand, true)),
            _ => {
                let part = Part { layout: self.types.layout_of_variable(site.variable), fragment: expression.fragment };
                let (values, meaning) = self.meaning(&expression, &[operand], false, part).ok()?;
                Computation::new(meaning, values, self.code_types).ok()
            }
        }
    }

    /// A pointer in memory points to bytes. Without that type, it is stored as a number.
    fn can_store_pointers(&self) -> bool {
        self.code_types.has_int8()
    }

    /// What a home for an address holds while there is none, if the module can have such a home.
    pub fn no_address(&self) -> Option<Value<'m>> {
        let bits = self.module.pointer_bits(0);
        let number = || self.code_types.require_int(bits).ok().map(|()| self.module.int(bits, 0));
        self.can_store_pointers().then(|| self.module.null_pointer()).or_else(number)
    }

    pub fn zero(&self, fragment: Option<Fragment>) -> Location<'m> {
        self.location(false, self.module.int(32, 0), &[], fragment)
    }

    pub fn held(&mut self, site: &Site<'m>) -> Held {
        match self.source(site).map(|source| source.gives_address()) {
            Some(true) => Held::ADDRESS,
            Some(false) => Held::VALUE,
            None if matches!(site.plan, Plan::End) => Held::ENDED,
            None => Held::OTHER,
        }
    }

    /// Memory that is narrower than the variable, and zero-extended: that memory, and zeros above it.
    fn extended_load(&self, expression: &Expression, operand: Value<'m>, part: Part) -> Option<Planned<'m>> {
        let ([offset @ .., Operation::DerefSize(bytes), Operation::StackValue], Some(whole @ ..=64)) =
            (&expression.operations[..], part.bits())
        else {
            return None;
        };
        let low = Some(bytes.checked_mul(8)?).filter(|&low| 0 < low && low < whole && part.layout.is_splittable)?;
        let load = Expression::new(&[offset, &[Operation::Deref]].concat(), None);
        let memory = self.by_meaning(&load, &[operand], false, Part { fragment: part.piece(0, low), ..part });
        let Ok(Planned::One(memory)) = memory else { return None };
        let zeros = (low..whole).step_by(32).map(|start| self.zero(part.piece(start, (whole - start).min(32))));
        Some(Planned::Other(Plan::Rewrite([memory].into_iter().chain(zeros).collect())))
    }

    /// How a value that is named without arithmetic can be stated.
    fn plain(&self, operand: Value<'m>, part: Part) -> Result<Plain, Cause> {
        let ty = operand.ty();
        let kind = ty.kind();
        let bits = if let TypeKind::Int(bits) = kind { bits.into() } else { self.module.bits_of(ty) };
        // A vector of three lanes leaves its padding out.
        let covered = if matches!(kind, TypeKind::Vector(..)) { 8 * self.module.stride_of(ty) } else { bits };
        let is_narrow = part.bits().is_some_and(|part_bits| covered < part_bits);
        match operand.kind() {
            ValueKind::Argument | ValueKind::Instruction(_) => match kind {
                TypeKind::Vector(lane, _) if self.module.bits_of(lane) != 8 * self.module.stride_of(lane) => {
                    Err(Cause::UnusableValue)
                }
                _ if !is_narrow => Ok(Plain::Whole),
                TypeKind::Int(1) => Ok(Plain::NeedsMeaning),
                // A fragment's operands have 32 bits.
                _ if part.piece(0, bits).is_some_and(|piece| piece.end() > u32::MAX.into()) => {
                    Err(Cause::UnusableValue)
                }
                _ if part.layout.is_aggregate && part.layout.is_splittable => Ok(Plain::Low(bits)),
                _ => Err(Cause::Expression(Problem::NarrowValue)),
            },
            ValueKind::Scalar if is_narrow || kind == TypeKind::Int(1) => Ok(Plain::NeedsMeaning),
            ValueKind::Scalar | ValueKind::Zero | ValueKind::Aggregate => {
                if !is_narrow && constants::is_native(operand) && self.code_types.missing_capability(ty).is_none() {
                    return Ok(Plain::Whole);
                }
                constants::words_of(self.module, operand).map(Plain::Words).ok_or(Cause::UnusableValue)
            }
            _ => Ok(Plain::NeedsMeaning),
        }
    }

    /// What an expression means, and the values that are its inputs.
    fn meaning(
        &self,
        expression: &Expression,
        operands: &[Value<'m>],
        is_declare: bool,
        part: Part,
    ) -> Result<(Inputs<'m>, Meaning), Cause> {
        let (values, inputs): (SmallVec<_>, SmallVec<[_; 2]>) =
            operands.iter().map(|&operand| self.input(operand, is_declare)).collect::<Result<_, _>>()?;
        let target =
            Target { bits: part.bits(), lane_bits: part.layout.lane_bits, pointer_bits: self.module.pointer_bits(0) };
        let role = if is_declare { Role::Address } else { Role::Value };
        Ok((values, Meaning::of(expression, &inputs, role, target).map_err(Cause::Expression)?))
    }

    fn by_meaning(
        &self,
        expression: &Expression,
        operands: &[Value<'m>],
        is_declare: bool,
        part: Part,
    ) -> Result<Planned<'m>, Cause> {
        let (values, meaning) = self.meaning(expression, operands, is_declare, part)?;
        let pointer_bits = self.module.pointer_bits(0);
        if let Some(value) = meaning.constant(meaning.root()) {
            let bits = meaning.term(meaning.root()).bits;
            let constant = self.module.int(bits, value);
            if constants::is_native(constant) && self.code_types.missing_capability(constant.ty()).is_none() {
                return Ok(self.located(false, constant, &[], part.fragment));
            }
            return self.in_words(&constants::words_of_integer(value, bits.into()), part);
        }
        let fitted = |reach| {
            let fitted = expr::fit(&meaning, reach, pointer_bits)?;
            let operand = values[fitted.input];
            Some(match fitted.operations.as_slice() {
                [offset @ .., Operation::Deref] if is_declare && self.is_declarable(operand) => {
                    self.located(true, operand, offset, part.fragment)
                }
                operations => self.located(false, operand, operations, part.fragment),
            })
        };
        // Drivers show less than a set can say, so anything beyond offsets is computed where that is possible.
        let (preferred, utmost) =
            self.consumer.dialect().map_or((Reach::Memory, Reach::Memory), |dialect| (Reach::Offsets, dialect.reach));
        if let Some(plan) = fitted(preferred) {
            return Ok(plan);
        }
        let computation = Computation::new(meaning.clone(), values.clone(), self.code_types)
            .and_then(|computation| self.hindrance.map_or(Ok(computation), Err));
        match computation {
            Ok(computation) => Ok(Planned::Other(Plan::Compute(computation))),
            Err(obstacle) => fitted(utmost).ok_or_else(|| Cause::Uncomputed {
                operation: culprit(expression),
                obstacle,
                fits_200: self.consumer != Consumer::Llc && fitted(Reach::Arithmetic).is_some(),
            }),
        }
    }

    /// An operand as an expression sees it, and the value that is left once constant offsets are taken off.
    fn input(&self, operand: Value<'m>, is_declare: bool) -> Result<(Value<'m>, Input), Cause> {
        let bits = self.module.bits_of(operand.ty());
        let input = |value, kind, offset| Ok((value, Input { kind, bits, offset }));
        let is_pointer = operand.ty().is_pointer();
        match operand.kind() {
            ValueKind::Scalar => input(operand, InputKind::Constant(operand.word(0).unwrap_or(0)), 0),
            ValueKind::Zero if is_pointer => input(operand, InputKind::Constant(0), 0),
            ValueKind::Argument | ValueKind::Instruction(_) if is_pointer => {
                let (base, offset) = if is_declare { self.module.strip_offsets(operand) } else { (operand, 0) };
                if self.is_declarable(base) {
                    input(base, InputKind::Pointer, offset)
                } else {
                    input(operand, InputKind::Pointer, 0)
                }
            }
            ValueKind::Argument | ValueKind::Instruction(_) | ValueKind::Zero | ValueKind::Aggregate => {
                let is_scalar = matches!(operand.ty().kind(), TypeKind::Int(_) | TypeKind::Float(_));
                input(operand, if is_scalar { InputKind::Scalar } else { InputKind::Compound }, 0)
            }
            _ => {
                let address = match operand.kind() {
                    ValueKind::Expression(cast) if cast.opcode() == Opcode::PtrToInt => cast.operand(0),
                    _ => operand,
                };
                let (base, offset) = self.module.strip_offsets(address);
                match base.kind() {
                    _ if self.module.bits_of(address.ty()) != bits => Err(Cause::UnusableValue),
                    ValueKind::Variable(global) if self.can_name(global) => input(base, InputKind::Pointer, offset),
                    ValueKind::Zero => input(base, InputKind::Constant(0), offset),
                    ValueKind::Expression(cast) if cast.opcode() == Opcode::IntToPtr => {
                        let number = cast.operand(0).integer().ok_or(Cause::UnusableValue)?;
                        input(base, InputKind::Constant(number & expr::mask(self.module.pointer_bits(0))), offset)
                    }
                    _ => Err(Cause::UnusableValue),
                }
            }
        }
    }

    /// Whether `DebugDeclare` takes this address. It must become an `OpVariable` or an `OpFunctionParameter`.
    fn is_declarable(&self, address: Value<'m>) -> bool {
        match address.kind() {
            ValueKind::Argument => address.ty().is_pointer(),
            ValueKind::Variable(global) => self.can_name(global),
            _ => address.is_slot(),
        }
    }

    /// Whether a record can name this global without a change to the code.
    fn can_name(&self, global: Global<'m>) -> bool {
        match Storage::of(global) {
            Storage::Variable => true,
            Storage::Imported | Storage::Absent => false,
            _ => !matches!(self.consumer, Consumer::Emitter(_)) && !global.is_declaration(),
        }
    }

    fn location(
        &self,
        is_declare: bool,
        operand: Value<'m>,
        operations: &[Operation],
        fragment: Option<Fragment>,
    ) -> Location<'m> {
        let expression = self.module.expression(&Expression::new(operations, fragment).elements());
        Location { is_declare, operand, expression }
    }

    fn located(
        &self,
        is_declare: bool,
        operand: Value<'m>,
        operations: &[Operation],
        fragment: Option<Fragment>,
    ) -> Planned<'m> {
        Planned::One(self.location(is_declare, operand, operations, fragment))
    }

    /// States a constant one word at a time, each for its own fragment.
    fn in_words(&self, words: &[u32], part: Part) -> Result<Planned<'m>, Cause> {
        let constant = |word: u32| self.module.int(32, word.into());
        let stated = 32 * words.len() as u64;
        let bits = part.bits().map_or(stated, |bits| bits.min(stated));
        if bits <= 32 && part.bits().is_none_or(|part_bits| part_bits == bits) {
            return Ok(self.located(false, constant(words[0]), &[], part.fragment));
        }
        if !part.layout.is_splittable {
            return Err(Cause::Uncomputed {
                operation: None,
                obstacle: Obstacle::Capability("Int64"),
                fits_200: false,
            });
        }
        let pieces = words.iter().zip((0..bits).step_by(32)).map(|(&word, offset)| {
            let fragment = part.piece(offset, (bits - offset).min(32)).or(Some(Fragment { offset, bits: 32 }));
            self.location(false, constant(word), &[], fragment)
        });
        Ok(Planned::Other(Plan::Rewrite(pieces.collect())))
    }
}

/// A plan, before it is known whether its one record is the original.
enum Planned<'m> {
    One(Location<'m>),
    Other(Plan<'m>),
}

enum Plain {
    Whole,
    /// The value covers only so many bits.
    Low(u64),
    Words(Words),
    NeedsMeaning,
}

/// The record's operands, or `None` if it says that the variable is gone.
fn live_operands<'r, 'm>(record: &'r Listed<'m>, expression: &Expression) -> Option<&'r [Value<'m>]> {
    let is_gone = match &record.operands {
        Operands::One(None) => true,
        Operands::One(Some(value)) => match value.kind() {
            ValueKind::Zero => record.kind == RecordKind::Declare,
            kind => kind == ValueKind::Undefined,
        },
        Operands::List(values) if values.is_empty() => expression.is_plain(),
        Operands::List(values) => values.iter().any(|value| value.kind() == ValueKind::Undefined),
    };
    (!is_gone).then(|| record.operands.values())
}

fn fragment_problem(fragment: Fragment, layout: Layout) -> Option<Cause> {
    if fragment.bits == 0 || layout.bits.is_some_and(|bits| fragment.end() > bits) {
        return Some(Cause::Broken("its fragment lies outside the variable"));
    }
    (!layout.is_splittable || fragment.end() > u32::MAX.into()).then_some(Cause::UnusableValue)
}

/// The first operation that is beyond every debug set's core.
fn culprit(expression: &Expression) -> Option<Operation> {
    expression.operations.iter().copied().find(|operation| {
        use Operation::*;
        use expr::BinaryOp::{Add, Subtract};
        !matches!(
            operation,
            Unsigned(_) | Signed(_) | PlusUnsigned(_) | Binary(Add | Subtract) | Swap | Deref | StackValue | Arg(_)
        )
    })
}
