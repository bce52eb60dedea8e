//! Carries out the plans: writes the records, and the instructions that serve them.

use std::ffi::CStr;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::flow::Flow;
use super::homes::{Home, Renewal};
use super::output::{Located, Output};
use super::plan::{Form, Location, Plan, Store};
use super::site::Site;
use super::stops::is_stop;
use super::synchronization::Barriers;
use crate::expr::{Expression, Fragment, Operation};
use crate::llvm::{Builder, Instruction, Module, Node, Opcode, Type, Value, ValueKind};

/// What the pre-pass calls a home, so that a second run knows it.
pub const HOME_NAME: &CStr = c"disan.home";

pub struct Writer<'a, 'm> {
    module: Module<'m>,
    flow: &'a Flow<'m>,
    barriers: &'a Barriers<'m>,
    homes: &'a [Home],
    name: &'static CStr,
    /// The type and the slot of each home.
    types: Vec<Option<Type<'m>>>,
    slots: Vec<Option<Value<'m>>>,
    /// The value that was last named for each home.
    held: Vec<Option<Value<'m>>>,
    /// The slots that hold nothing but one value, and were stored to in this block.
    shared: FxHashMap<(usize, Value<'m>), Value<'m>>,
    output: Output<'m>,
    globals: Vec<Value<'m>>,
    /// By the number of `deref`s, and the fragment.
    expressions: FxHashMap<(usize, Option<Fragment>), Node<'m>>,
}

impl<'a, 'm> Writer<'a, 'm> {
    pub fn new(
        module: Module<'m>,
        flow: &'a Flow<'m>,
        barriers: &'a Barriers<'m>,
        homes: &'a [Home],
        name: &'static CStr,
        output: Output<'m>,
    ) -> Self {
        let (slots, shared) = (vec![None; homes.len()], FxHashMap::default());
        Self {
            module,
            flow,
            barriers,
            homes,
            name,
            types: Vec::new(),
            held: slots.clone(),
            slots,
            shared,
            output,
            globals: Vec::new(),
            expressions: FxHashMap::default(),
        }
    }

    pub fn write(mut self, sites: &[Site<'m>], renewals: &[(usize, Renewal<'m>)]) -> Located<'m> {
        self.types = self.slot_types(sites);
        let mut at_entry = Vec::new();
        for sites in sites.chunk_by(|a, b| a.before == b.before) {
            let results = self.write_code(sites);
            for (site, result) in sites.iter().zip(results.into_iter().chain(std::iter::repeat(None))) {
                match (&site.plan, self.output.original(site)) {
                    (Plan::Keep(location), Some(record))
                        if record.fields().operand.and_then(Node::value) == Some(location.operand) =>
                    {
                        record.set_expression(location.expression);
                        record.put_before(site.before);
                    }
                    (Plan::Leave, Some(record)) => record.put_before(site.before),
                    (Plan::Store(store), _) if store.form == Form::DeclareAtEntry => at_entry.push((site, store)),
                    _ => self.write_records(site, result),
                }
            }
        }
        for (site, store) in at_entry {
            self.declare(site, store, self.flow.first_code);
        }
        self.renew(renewals);
        self.output.finish(self.flow, self.globals)
    }

    /// For each home, the largest type that is stored to it.
    fn slot_types(&self, sites: &[Site<'m>]) -> Vec<Option<Type<'m>>> {
        let mut types = vec![None; self.homes.len()];
        for site in sites {
            let Plan::Store(store) = &site.plan else { continue };
            let (ty, known) = (store.source.ty(self.module), &mut types[store.home]);
            if known.is_none_or(|known| known != ty && self.module.stride_of(ty) > self.module.stride_of(known)) {
                *known = Some(ty);
            }
        }
        types
    }

    fn slot(&mut self, home: usize) -> Option<Value<'m>> {
        if self.slots[home].is_none() {
            let entry = self.flow.instructions[self.flow.first_code].block()?;
            self.slots[home] = Builder::slot(self.module, entry, self.types[home]?, self.name);
        }
        self.slots[home]
    }

    /// Writes the instructions for the sites before one instruction. Gives the value that each stores.
    fn write_code(&mut self, sites: &[Site<'m>]) -> SmallVec<[Option<Value<'m>>; 8]> {
        if !sites.iter().any(|site| matches!(site.plan, Plan::Store(_) | Plan::Resume { .. } | Plan::Hold { .. })) {
            return SmallVec::new();
        }
        let (point, block) = (sites[0].point, self.flow.block_at(sites[0].point));
        // They carry on the line before them, or have none. So they take no breakpoint away from the next line.
        let previous = point.checked_sub(1).filter(|&previous| {
            previous >= self.flow.blocks[block].points.start && self.barriers.next(previous) != Some(previous)
        });
        let previous = previous.map(|previous| self.flow.instructions[previous]).filter(|&previous| is_stop(previous));
        let builder = Builder::before(self.module, sites[0].before, previous.and_then(Instruction::location));
        let mut results = SmallVec::with_capacity(sites.len());
        for site in sites {
            results.push(match site.plan {
                // A lane that is only stored may never be in a register of its own.
                Plan::Store(ref store) if store.form == Form::Held && site.fragment.is_some() => {
                    self.store(&builder, store, block);
                    self.resume(&builder, store.home)
                }
                Plan::Store(ref store) => self.store(&builder, store, block),
                Plan::Resume { home, .. } => self.resume(&builder, home),
                Plan::Hold { home } => {
                    let held = self.held[home].filter(|value| is_in_register(*value)).zip(self.slots[home]);
                    held.into_iter().for_each(|(value, slot)| builder.store(value, slot, false));
                    None
                }
                _ => None,
            });
        }
        results
    }

    fn store(&mut self, builder: &Builder<'m>, store: &Store<'m>, block: usize) -> Option<Value<'m>> {
        let (result, home) = (store.source.build(builder), self.homes[store.home]);
        self.globals
            .extend(store.source.inputs().into_iter().filter(|input| matches!(input.kind(), ValueKind::Variable(_))));
        let is_veiled = store.form != Form::Record && !store.is_true_when_optimized && !home.is_pinned;
        let is_shared = home.is_stored_once && !is_veiled && !home.is_pinned;
        if is_shared && let Some(&slot) = self.shared.get(&(block, result)) {
            self.slots[store.home] = Some(slot);
            return Some(result);
        }
        let slot = self.slot(store.home)?;
        let value = match is_veiled {
            // A `select` of constants would be folded at once.
            true if !is_in_register(result) => {
                builder.select(self.module.int(1, 1), result, builder.load(result.ty(), slot))
            }
            true => veiled(builder, result),
            false => result,
        };
        self.held[store.home] = Some(value);
        builder.store(value, slot, home.is_pinned);
        if let Some((pointer, ty)) = store.pointer.and_then(|pointer| self.slot(pointer).zip(self.types[pointer])) {
            builder.store(
                if ty.is_pointer() { slot } else { builder.cast(Opcode::PtrToInt, slot, ty) },
                pointer,
                home.is_pinned,
            );
        }
        if is_shared {
            self.shared.insert((block, result), slot);
        }
        Some(value)
    }

    fn resume(&mut self, builder: &Builder<'m>, home: usize) -> Option<Value<'m>> {
        self.held[home] = Some(veiled(builder, builder.load(self.types[home]?, self.slot(home)?)));
        self.held[home]
    }

    fn write_records(&mut self, site: &Site<'m>, result: Option<Value<'m>>) {
        let (operand, derefs) = match site.plan {
            Plan::Keep(location) => return self.output.add(site, self.flow, site.point, location),
            Plan::Store(ref store) if store.form == Form::Record => {
                // An optimizing driver loses the home, and must not go on showing the previous value.
                let result = result.filter(|_| store.is_true_when_optimized && !store.source.gives_address());
                match store.record {
                    _ if self.homes[store.home].is_pinned => {}
                    Some(location) => self.output.add(site, self.flow, site.point, location),
                    None => self.add(site, site.point, false, result.or_else(|| Some(self.module.undefined())), 0),
                }
                (self.slots[store.home], 1 + usize::from(store.source.gives_address()))
            }
            Plan::Store(ref store) if store.form == Form::DeclareHere => return self.declare(site, store, site.point),
            Plan::Store(ref store) if store.form == Form::Held => (result, store.source.gives_address().into()),
            Plan::Resume { holds_address, .. } => (result, holds_address.into()),
            Plan::Store(_) | Plan::Hold { .. } | Plan::Leave | Plan::Unseen => return,
            // The first two have become sites of other kinds by now.
            Plan::Rewrite(_) | Plan::Compute(_) | Plan::End => (Some(self.module.undefined()), 0),
        };
        self.add(site, site.point, false, operand, derefs);
    }

    fn declare(&mut self, site: &Site<'m>, store: &Store<'m>, point: usize) {
        self.add(site, point, true, self.slots[store.home], store.source.gives_address().into());
    }

    fn add(&mut self, site: &Site<'m>, point: usize, is_declare: bool, operand: Option<Value<'m>>, derefs: usize) {
        let Some(operand) = operand else { return };
        let operations = &[Operation::Deref; 2][..derefs];
        let new = || self.module.expression(&Expression::new(operations, site.fragment).elements());
        let expression = *self.expressions.entry((derefs, site.fragment)).or_insert_with(new);
        self.output.add(site, self.flow, point, Location { is_declare, operand, expression });
    }

    /// Uses the address of each variable's memory right after a barrier, to no effect.
    ///
    /// A CPU driver runs work-items in turn on one stack frame. It turns to a work-item's own copy of a slot only in
    /// those stretches between barriers that use the slot. Elsewhere the variable would show the last work-item's.
    fn renew(&mut self, renewals: &[(usize, Renewal<'m>)]) {
        for renewals in renewals.chunk_by(|a, b| a.0 == b.0) {
            let barrier = self.flow.instructions[renewals[0].0];
            let following = std::iter::successors(barrier.next(), |last| last.next());
            let is_idle = |next: &Instruction<'m>| next.opcode() == Opcode::GetElementPtr && next.location().is_none();
            let mut used: FxHashSet<_> = following.take_while(is_idle).map(|idle| idle.operand(0)).collect();
            let Some(next) = barrier.next() else { continue };
            let (records, builder) = (next.take_records(), Builder::before(self.module, next, None));
            for (_, renewal) in renewals {
                let slot = match *renewal {
                    Renewal::Use(memory) => Some(memory),
                    Renewal::UseHome(home) => self.slots[home],
                };
                slot.filter(|&slot| used.insert(slot))
                    .and_then(Value::as_instruction)
                    .into_iter()
                    .for_each(|slot| builder.end_of(slot));
            }
            records.into_iter().for_each(|record| record.put_before(next));
        }
    }
}

/// The same value, but such that an optimizer cannot describe it. It turns the stores to a declared home into records,
/// and those of instructions that it deletes into expressions, which it cannot do for a `select`.
fn veiled<'m>(builder: &Builder<'m>, value: Value<'m>) -> Value<'m> {
    builder.select(builder.module().int(1, 1), value, value)
}

fn is_in_register(value: Value<'_>) -> bool {
    matches!(value.kind(), ValueKind::Instruction(_) | ValueKind::Argument)
}
