//! Turns assignment tracking into ordinary records.
//!
//! An assign record names both a value and the memory that it was stored to. While the store stands right before
//! the record, the variable is in that memory. Where the optimizer moved or deleted the store, only the value holds,
//! and only until something else may write the memory.

use rustc_hash::{FxHashMap, FxHashSet};

use super::site::{Instance, instance_of};
use crate::expr::{Expression, Operation};
use crate::findings::{Cause, Losses};
use crate::llvm::{Function, Instruction, Kind, Module, Node, Opcode, RecordFields, RecordKind, Value, ValueKind};

const ASSIGN_ID: &str = "DIAssignID";

/// A variable that is sometimes known by value, and the instructions that may change its memory unannounced.
pub struct Watch<'m> {
    pub instance: Instance<'m>,
    pub writers: Vec<Instruction<'m>>,
    /// Whether the blind writers may change it too.
    pub escapes: bool,
    /// The stores that its own records announce.
    pub own_stores: FxHashSet<Instruction<'m>>,
}

#[derive(Default)]
pub struct Watches<'m> {
    pub watches: Vec<Watch<'m>>,
    /// The instructions that may write any slot whose address has escaped.
    pub blind_writers: Vec<Instruction<'m>>,
}

struct Variable<'m> {
    instance: Instance<'m>,
    location: Node<'m>,
    /// The stack slot that its first record names.
    slot: Option<Value<'m>>,
    is_always_in_slot: bool,
    ids: Vec<Node<'m>>,
}

pub fn lower<'m>(module: Module<'m>, function: Function<'m>, losses: &mut Losses<'m>) -> Watches<'m> {
    let (variables, index) = survey(module, function);
    let mut previous = None;
    for instruction in function.instructions() {
        // Each record is appended again, which keeps their order.
        for record in instruction.take_records() {
            let fields = record.fields();
            // An assign record that is left alone reads as a value record.
            let (Some((address, mut expression)), Some(variable), Some(location)) =
                (memory_of(&fields, previous), fields.subject, fields.location)
            else {
                record.put_before(instruction);
                continue;
            };
            let Variable { slot, is_always_in_slot, .. } = variables[index[&instance_of(variable, location)]];
            expression.operations.push(Operation::Deref);
            match slot.filter(|_| is_always_in_slot) {
                Some(slot) => instruction.add_record(true, slot, variable, module.expression(&[]), location),
                None => instruction.add_record(
                    false,
                    address,
                    variable,
                    module.expression(&expression.elements()),
                    location,
                ),
            }
        }
        previous = id_of(instruction);
    }
    let blind_writers: Vec<_> = function.instructions().filter(|&writer| may_write_escaped(module, writer)).collect();
    let mut blind_by_id: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for (id, writer) in blind_writers.iter().filter_map(|&writer| Some((id_of(writer)?, writer))) {
        blind_by_id.entry(id).or_default().push(writer);
    }
    let watched = variables.iter().filter(|variable| !variable.is_always_in_slot);
    let watches = watched.map(|variable| watch(module, variable, &blind_by_id, losses)).collect();
    function.instructions().for_each(|instruction| instruction.value().remove_attachment(ASSIGN_ID));
    Watches { watches, blind_writers }
}

fn id_of(instruction: Instruction<'_>) -> Option<Node<'_>> {
    instruction.has_attachments().then(|| instruction.value().attachment(ASSIGN_ID))?
}

/// The memory that an assign record's variable is in, if `previous` is the id of the store that it belongs to.
fn memory_of<'m>(record: &RecordFields<'m>, previous: Option<Node<'m>>) -> Option<(Value<'m>, Expression)> {
    previous.filter(|_| previous == record.assign_id)?;
    let address = record.address?.value().filter(|address| address.kind() != ValueKind::Undefined)?;
    let mut expression =
        Expression::parse(record.address_expression.filter(|node| node.kind() == Kind::Expression)?.elements());
    expression.fragment = Expression::parse(record.expression?.elements()).fragment;
    let is_offset = expression.operations.iter().all(|operation| matches!(operation, Operation::PlusUnsigned(_)));
    is_offset.then_some((address, expression))
}

fn survey<'m>(module: Module<'m>, function: Function<'m>) -> (Vec<Variable<'m>>, FxHashMap<Instance<'m>, usize>) {
    let (mut variables, mut index) = (Vec::<Variable<'m>>::new(), FxHashMap::default());
    let (mut others, mut unannounced) = (FxHashSet::default(), FxHashSet::default());
    let mut previous = None;
    for instruction in function.instructions() {
        let mut is_announced = false;
        for fields in instruction.records() {
            let (Some(variable), Some(location)) = (fields.subject, fields.location) else { continue };
            let instance = instance_of(variable, location);
            if fields.kind != RecordKind::Assign {
                others.insert(instance);
                continue;
            }
            let memory = memory_of(&fields, previous);
            is_announced |= memory.is_some();
            let base = fields.address.and_then(Node::value).map(|address| module.strip_offsets(address));
            let position = *index.entry(instance).or_insert_with(|| {
                let slot = base.map(|(base, _)| base).filter(|base| base.is_slot());
                variables.push(Variable { instance, location, slot, is_always_in_slot: true, ids: Vec::new() });
                variables.len() - 1
            });
            let variable = &mut variables[position];
            variable.ids.extend(fields.assign_id);
            variable.is_always_in_slot &= memory.zip(base).is_some_and(|((_, expression), (base, offset))| {
                let start = expression.fragment.map_or(0, |fragment| fragment.offset);
                Some(base) == variable.slot
                    && expression.operations.is_empty()
                    && i128::from(offset) * 8 == start.into()
            });
        }
        unannounced.extend(previous.filter(|_| !is_announced));
        previous = id_of(instruction);
    }
    for variable in &mut variables {
        variable.is_always_in_slot &=
            !others.contains(&variable.instance) && !variable.ids.iter().any(|id| unannounced.contains(id));
    }
    (variables, index)
}

/// Finds what may write the variable's slot, and ends its location at each of its own stores that was moved.
fn watch<'m>(
    module: Module<'m>,
    variable: &Variable<'m>,
    blind_by_id: &FxHashMap<Node<'m>, Vec<Instruction<'m>>>,
    losses: &mut Losses<'m>,
) -> Watch<'m> {
    let (writers, escapes) = variable.slot.map(direct_writers).unwrap_or_default();
    let ids: FxHashSet<_> = variable.ids.iter().collect();
    let is_own = |writer: &Instruction<'m>| id_of(*writer).is_some_and(|id| ids.contains(&id));
    let (mut own_stores, writers): (Vec<_>, _) = writers.into_iter().partition(is_own);
    own_stores.extend(variable.ids.iter().filter(|_| escapes).filter_map(|id| blind_by_id.get(id)).flatten());
    let (subject, _) = variable.instance;
    for (store, next) in own_stores.iter().filter_map(|store| Some((store, store.next()?))) {
        if !next.records().any(|record| record.subject == Some(subject)) {
            next.add_record(false, module.undefined(), subject, module.expression(&[]), variable.location);
            losses.add_at(Some(subject), store.location(), Cause::UntrackedStore);
        }
    }
    Watch { instance: variable.instance, writers, escapes, own_stores: own_stores.into_iter().collect() }
}

/// The instructions that write through `slot` itself, and whether its address gets anywhere else.
fn direct_writers(slot: Value<'_>) -> (Vec<Instruction<'_>>, bool) {
    let (mut writers, mut escapes, mut pointers) = (Vec::new(), false, vec![slot]);
    while let Some(pointer) = pointers.pop() {
        for user in pointer.users().filter_map(Value::as_instruction) {
            let callee = user.callee().map_or(&[][..], Function::name);
            match user.opcode() {
                Opcode::Load => {}
                Opcode::GetElementPtr | Opcode::AddrSpaceCast | Opcode::BitCast => pointers.push(user.value()),
                Opcode::Store if user.operand(0) != pointer => writers.push(user),
                _ if callee.starts_with(b"llvm.lifetime.") => {}
                _ if callee.starts_with(b"llvm.mem") => writers.extend((user.operand(0) == pointer).then_some(user)),
                _ => escapes = true,
            }
        }
    }
    (writers, escapes)
}

pub fn may_write_escaped<'m>(module: Module<'m>, instruction: Instruction<'m>) -> bool {
    use crate::survey::address_space::{GENERIC, PRIVATE};
    let may_alias = |pointer: Value<'m>| {
        matches!(pointer.ty().kind(), crate::llvm::TypeKind::Pointer(PRIVATE | GENERIC))
            && !module.strip_offsets(pointer).0.is_alloca()
    };
    match instruction.opcode() {
        Opcode::Call => instruction
            .callee()
            .is_none_or(|callee| !callee.only_reads_memory() && !callee.name().starts_with(b"llvm.lifetime.")),
        Opcode::Store => may_alias(instruction.operand(1)),
        Opcode::AtomicRMW | Opcode::AtomicCmpXchg => true,
        _ => false,
    }
}
