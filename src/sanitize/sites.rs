//! One function's records: plan each, have them placed, and write the result back.

use rustc_hash::FxHashMap;

use super::compute::Computation;
use super::displacement::Displacement;
use super::ladder::{Location, Plan};
use super::placement::Placement;
use super::{Sanitizer, assignments, synchronization};
use crate::expr::{Expression, Fragment, Operation};
use crate::findings::Cause;
use crate::findings::report::Outcome;
use crate::llvm::{
    Builder, Dominators, Function, Instruction, Link, Module, Node, Opcode, Record, RecordFields, RecordKind, Type,
    Value,
};

/// A variable in one inlined copy of its function.
pub type Instance<'m> = (Node<'m>, Option<Node<'m>>);

pub fn instance_of<'m>(variable: Node<'m>, location: Node<'m>) -> Instance<'m> {
    (variable, location.link(Link::InlinedAt))
}

/// Whether an earlier run made this slot, and has ended its locations at barriers. No optimizer leaves memory that is
/// only written.
fn is_own_slot(slot: Value<'_>) -> bool {
    let mut users = slot.users().filter_map(Value::as_instruction);
    users.all(|user| user.opcode() == Opcode::Store && user.location().is_none())
}

/// A place where a variable's location changes.
pub struct Site<'m> {
    /// `None` if placement added the site.
    pub record: Option<Record<'m>>,
    /// The instruction that follows, and its number in the function.
    pub before: Instruction<'m>,
    pub point: usize,
    pub variable: Node<'m>,
    pub location: Node<'m>,
    pub fragment: Option<Fragment>,
    pub plan: Plan<'m>,
    /// What becomes of the record.
    pub outcome: Option<Outcome>,
}

impl<'m> Site<'m> {
    pub fn instance(&self) -> Instance<'m> {
        instance_of(self.variable, self.location)
    }
}

struct Planned<'m> {
    sites: Vec<Site<'m>>,
    /// The indices of the sites with an operand that is not defined yet.
    late: Vec<usize>,
    /// Whether planning stopped at an assign record, which must be lowered first.
    has_assignments: bool,
}

impl<'m> Sanitizer<'m> {
    pub(super) fn sanitize_function(&mut self, function: Function<'m>) {
        let Some(dominators) = function.subprogram().and_then(|_| Dominators::new(function)) else { return };
        let mut watches = assignments::Watches::default();
        let mut planned = self.plan_sites(function, &dominators, false);
        if planned.has_assignments {
            watches = assignments::lower(self.module, function, &mut self.losses);
            planned = self.plan_sites(function, &dominators, true);
        }
        let Planned { mut sites, late, .. } = planned;

        let barriers =
            if self.guards_cpu_driver() { self.synchronization.calls_in(function, &dominators) } else { Vec::new() };
        let is_translated = self.rules.is_translated;
        let ends_at_barrier = |site: &Site<'m>| {
            matches!(site.plan, Plan::Compute(_))
                || is_translated
                    && site.plan.operands().into_iter().any(|operand| self.synchronization.is_work_item_query(operand))
        };
        let has_ends = !barriers.is_empty() && sites.iter().any(ends_at_barrier);
        if !late.is_empty() || has_ends || !watches.watches.is_empty() {
            let mut placement = Placement::new(function, &dominators, &mut sites);
            placement.restate(&late, &mut self.losses);
            placement.end_at_barriers(&barriers, ends_at_barrier, &mut self.losses);
            placement.end_watched(&watches, &mut self.losses);
        }
        if let Some(tracer) = &mut self.tracer {
            tracer.add(&sites);
        }
        let mut writer = Writer { module: self.module, function, slots: FxHashMap::default(), added: &mut self.added };
        sites.chunk_by_mut(|a, b| a.before == b.before).for_each(|sites| writer.write(sites));
        if let Some(&barrier) = barriers.first() {
            let memory = sites
                .iter()
                .filter_map(|site| site.plan.memory().filter(|&slot| site.plan.is_declare() || !is_own_slot(slot)));
            self.added.extend(synchronization::keep_apart(self.module, &dominators, barrier, memory));
        }
    }

    /// Whether to add the instructions that keep values true where work-items run in turn on a CPU.
    fn guards_cpu_driver(&self) -> bool {
        self.rules.compute && !self.rules.is_llc
    }

    fn plan_sites(&mut self, function: Function<'m>, dominators: &Dominators<'m>, is_lowered: bool) -> Planned<'m> {
        let (mut sites, mut late) = (Vec::new(), Vec::new());
        hoist_unreachable_declares(function, dominators);
        let (mut point, mut displacement) = (0, Displacement::default());
        for block in function.blocks() {
            displacement.begin_block();
            let is_reachable = dominators.is_reachable(block);
            for before in block.instructions() {
                for record in before.records() {
                    let fields = record.fields();
                    let (Some(variable), Some(location)) = (fields.subject, fields.location) else { continue };
                    if fields.kind == RecordKind::Label && !self.rules.is_llc {
                        self.losses.add(variable, Cause::Label);
                        record.erase();
                        continue;
                    }
                    if fields.kind == RecordKind::Assign && !is_lowered && !self.rules.is_llc {
                        return Planned { sites, late, has_assignments: true };
                    }
                    let mut site = self.plan_site(record, &fields, (variable, location), (before, point), is_reachable);
                    if !site.plan.operands().into_iter().all(|operand| is_defined(dominators, operand, before)) {
                        late.push(sites.len());
                    }
                    if self.guards_cpu_driver() {
                        let (is_first, displaced) = displacement.visit(&site, dominators);
                        self.guard_against_moves(&mut site, is_first, displaced);
                    }
                    sites.push(site);
                }
                displacement.pass(before, point);
                point += 1;
            }
        }
        Planned { sites, late, has_assignments: false }
    }

    fn plan_site(
        &mut self,
        record: Record<'m>,
        fields: &RecordFields<'m>,
        (variable, location): (Node<'m>, Node<'m>),
        (before, point): (Instruction<'m>, usize),
        is_reachable: bool,
    ) -> Site<'m> {
        let (fragment, plan) = self.climb(fields, variable);
        let plan =
            plan.and_then(|plan| (is_reachable || matches!(plan, Plan::End)).then_some(plan).ok_or(Cause::Unreachable));
        let outcome = Some(match plan {
            Ok(Plan::Keep(_) | Plan::Leave) => Outcome::Kept,
            Ok(Plan::Rewrite(_)) => Outcome::Rewritten,
            Ok(Plan::Compute(_)) => Outcome::Computed,
            Ok(Plan::End) => Outcome::AlreadyGone,
            Err(_) => Outcome::GivenUp,
        });
        let plan = plan.unwrap_or_else(|cause| {
            self.losses.add_at(Some(variable), Some(location), cause);
            Plan::End
        });
        Site { record: Some(record), before, point, variable, location, fragment, plan, outcome }
    }

    /// Leaves no value record that a driver could move across an earlier location of the variable.
    fn guard_against_moves(&mut self, site: &mut Site<'m>, is_first: bool, displaced: Option<Location<'m>>) {
        if let Some(copy) = displaced.and_then(|location| self.through_slot(location, site.variable)) {
            (site.plan, site.outcome) = (Plan::Compute(Box::new(copy)), Some(Outcome::Computed));
        }
        if let Plan::Compute(computation) = &mut site.plan {
            computation.may_move = is_first;
        }
    }
}

pub fn is_defined<'m>(dominators: &Dominators<'m>, value: Value<'m>, before: Instruction<'m>) -> bool {
    value.as_instruction().is_none_or(|definition| dominators.is_available(definition, before))
}

/// A declare holds for its whole scope even where control jumps over it, as at the head of a `switch`.
fn hoist_unreachable_declares<'m>(function: Function<'m>, dominators: &Dominators<'m>) {
    let Some(entry_end) = function.blocks().next().and_then(|entry| entry.terminator()) else { return };
    let unreachable = function.blocks().filter(|&block| !dominators.is_reachable(block));
    for record in unreachable.flat_map(|block| block.instructions()).flat_map(Instruction::records) {
        let fields = record.fields();
        let is_slot = |address: Value<'m>| address.is_alloca() && is_defined(dominators, address, entry_end);
        if fields.kind == RecordKind::Declare && fields.operand.and_then(Node::value).is_some_and(is_slot) {
            record.move_before(entry_end);
        }
    }
}

struct Writer<'a, 'm> {
    added: &'a mut Vec<Instruction<'m>>,
    module: Module<'m>,
    function: Function<'m>,
    slots: FxHashMap<(Instance<'m>, Option<Fragment>, Type<'m>), Value<'m>>,
}

impl<'m> Writer<'_, 'm> {
    /// Carries out the plans of all sites before one instruction.
    fn write(&mut self, sites: &mut [Site<'m>]) {
        // New records can only be appended, so from the first of them on, the kept ones are appended again.
        let mut is_appending = false;
        for site in sites {
            if let (Some(record), Plan::Keep(_) | Plan::Leave) = (&site.record, &site.plan) {
                if let Plan::Keep(location) = site.plan {
                    record.set_expression(location.expression);
                }
                if is_appending {
                    record.move_before(site.before);
                }
                continue;
            }
            is_appending = true;
            if let Some(record) = site.record.take() {
                record.erase();
            }
            match &site.plan {
                Plan::Keep(location) => add(site, *location),
                Plan::Rewrite(locations) => locations.iter().for_each(|&location| add(site, location)),
                Plan::Compute(computation) => self.compute(site, computation),
                Plan::Leave => {}
                Plan::End => self.add_value(site, self.module.undefined(), &[]),
            }
        }
    }

    fn add_value(&self, site: &Site<'m>, operand: Value<'m>, operations: &[Operation]) {
        let expression = self.module.expression(&Expression::new(operations, site.fragment).elements());
        add(site, Location { is_declare: false, operand, expression });
    }

    fn compute(&mut self, site: &Site<'m>, computation: &Computation<'m>) {
        // An optimizing driver may lose both records below, and must not go on showing the previous value.
        self.add_value(site, self.module.undefined(), &[]);
        // Without a location, the instructions take no breakpoint away from the next line.
        let builder = Builder::before(self.module, site.before, None);
        let result = computation.build(&builder);
        if computation.survives_optimization() {
            self.add_value(site, result, &[]);
        }
        // A driver that does not optimize drops unused instructions, and forgets values that only a register holds.
        let key = (site.instance(), site.fragment, result.ty());
        let slot = self.slots.get(&key).copied().or_else(|| Builder::slot(self.module, self.function, result.ty()));
        let Some(slot) = slot else { return };
        if self.slots.insert(key, slot).is_none() {
            self.added.extend(slot.as_instruction());
        }
        builder.store(result, slot);
        self.added.extend(builder.added());
        // Never a declare: that could not be ended at a barrier.
        self.add_value(site, slot, &[Operation::Deref; 2][..1 + usize::from(computation.gives_address())]);
    }
}

fn add<'m>(site: &Site<'m>, Location { is_declare, operand, expression }: Location<'m>) {
    site.before.add_record(is_declare, operand, site.variable, expression, site.location);
}
