//! One function's records: plan each, have them placed, and write the result back.

mod assignments;
mod compute;
mod displacement;
mod ladder;
mod placement;
mod plan;
mod site;
mod synchronization;
mod trace;
mod writer;

pub use trace::Tracer;

use super::consumer::Consumer;
use super::repair::Sound;
use crate::findings::report::Outcome;
use crate::findings::{Cause, Losses};
use crate::llvm::{Dominators, Function, Instruction, Module, Node, Opcode, RecordFields, RecordKind, Value};
use crate::survey::CodeTypes;
use displacement::Displacement;
use ladder::Ladder;
use placement::Placement;
use plan::{Location, Plan};
use site::{Origin, Site, is_defined};
use synchronization::Synchronization;
use writer::Writer;

/// What may be added to the code for the sake of variables.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Means {
    /// Nothing: only records change.
    Records,
    /// Instructions that an optimizer takes out again.
    Instructions,
}

/// Rewrites every record. Gives the instructions that it has added.
pub fn locate<'m>(
    sound: &Sound<'m>,
    consumer: Consumer,
    means: Means,
    code_types: &CodeTypes<'m>,
    losses: &mut Losses<'m>,
    tracer: Option<&mut Tracer<'m>>,
) -> Vec<Instruction<'m>> {
    let module = sound.module;
    let ladder = Ladder::new(module, consumer, means != Means::Records, code_types);
    let synchronization = Synchronization::new(module);
    let mut locator = Locator { module, consumer, means, ladder, synchronization, losses, tracer, added: Vec::new() };
    module.definitions().for_each(|function| locator.sanitize_function(function));
    locator.added
}

struct Locator<'a, 'm> {
    module: Module<'m>,
    consumer: Consumer,
    means: Means,
    ladder: Ladder<'a, 'm>,
    synchronization: Synchronization<'m>,
    losses: &'a mut Losses<'m>,
    tracer: Option<&'a mut Tracer<'m>>,
    added: Vec<Instruction<'m>>,
}

/// Whether an earlier run made this slot, and has ended its locations at barriers. No optimizer leaves memory that is
/// only written.
fn is_own_slot(slot: Value<'_>) -> bool {
    let mut users = slot.users().filter_map(Value::as_instruction);
    users.all(|user| user.opcode() == Opcode::Store && user.location().is_none())
}

struct Planned<'m> {
    sites: Vec<Site<'m>>,
    /// The indices of the sites with an operand that is not defined yet.
    late: Vec<usize>,
    /// Whether planning stopped at an assign record, which must be lowered first.
    has_assignments: bool,
}

impl<'m> Locator<'_, 'm> {
    fn sanitize_function(&mut self, function: Function<'m>) {
        let Some(dominators) = function.subprogram().and_then(|_| Dominators::new(function)) else { return };
        let mut watches = assignments::Watches::default();
        let mut planned = self.plan_sites(function, &dominators, false);
        if planned.has_assignments {
            watches = assignments::lower(self.module, function, self.losses);
            planned = self.plan_sites(function, &dominators, true);
        }
        let Planned { mut sites, late, .. } = planned;

        let barriers =
            if self.guards_cpu_driver() { self.synchronization.calls_in(function, &dominators) } else { Vec::new() };
        let is_translated = self.consumer.is_translator();
        let ends_at_barrier = |site: &Site<'m>| {
            matches!(site.plan, Plan::Compute(_))
                || is_translated
                    && site.plan.operands().into_iter().any(|operand| self.synchronization.is_work_item_query(operand))
        };
        let has_ends = !barriers.is_empty() && sites.iter().any(ends_at_barrier);
        if !late.is_empty() || has_ends || !watches.watches.is_empty() {
            let mut placement = Placement::new(function, &dominators, &mut sites);
            placement.restate(&late, self.losses);
            placement.end_at_barriers(&barriers, ends_at_barrier, self.losses);
            placement.end_watched(&watches, self.losses);
        }
        if let Some(tracer) = &mut self.tracer {
            tracer.add(&sites);
        }
        let mut writer = Writer::new(self.module, function, &mut self.added);
        sites.chunk_by(|a, b| a.before == b.before).for_each(|sites| writer.write(sites));
        if let Some(&barrier) = barriers.first() {
            let memory = sites
                .iter()
                .filter_map(|site| site.plan.memory().filter(|&slot| site.plan.is_declare() || !is_own_slot(slot)));
            self.added.extend(synchronization::keep_apart(self.module, &dominators, barrier, memory));
        }
    }

    /// Whether to add the instructions that keep values true where work-items run in turn on a CPU.
    fn guards_cpu_driver(&self) -> bool {
        self.means != Means::Records && self.consumer != Consumer::Llc
    }

    fn plan_sites(&mut self, function: Function<'m>, dominators: &Dominators<'m>, is_lowered: bool) -> Planned<'m> {
        let (mut sites, mut late) = (Vec::new(), Vec::new());
        hoist_unreachable_declares(function, dominators);
        let (mut point, mut displacement) = (0, Displacement::default());
        for block in function.blocks() {
            displacement.begin_block();
            let is_reachable = dominators.is_reachable(block);
            for before in block.instructions() {
                for (index, fields) in self.records_without_labels(before).enumerate() {
                    let (Some(variable), Some(location)) = (fields.subject, fields.location) else { continue };
                    if fields.kind == RecordKind::Assign && !is_lowered && self.consumer != Consumer::Llc {
                        return Planned { sites, late, has_assignments: true };
                    }
                    let mut site = self.plan_site(index, &fields, (variable, location), (before, point), is_reachable);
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

    /// No debug set has labels.
    fn records_without_labels(&mut self, before: Instruction<'m>) -> std::vec::IntoIter<RecordFields<'m>> {
        let (records, is_label) = (before.records(), |record: &RecordFields<'m>| record.kind == RecordKind::Label);
        if self.consumer == Consumer::Llc || !records.as_slice().iter().any(is_label) {
            return records;
        }
        records.filter(is_label).for_each(|label| self.losses.add_at(label.subject, None, Cause::Label));
        before.retain_records(|record| !is_label(&record.fields()));
        before.records()
    }

    fn plan_site(
        &mut self,
        index: usize,
        fields: &RecordFields<'m>,
        (variable, location): (Node<'m>, Node<'m>),
        (before, point): (Instruction<'m>, usize),
        is_reachable: bool,
    ) -> Site<'m> {
        let (fragment, plan) = self.ladder.climb(fields, variable);
        let plan =
            plan.and_then(|plan| (is_reachable || matches!(plan, Plan::End)).then_some(plan).ok_or(Cause::Unreachable));
        let outcome = match plan {
            Ok(Plan::Keep(_) | Plan::Leave) => Outcome::Kept,
            Ok(Plan::Rewrite(_)) => Outcome::Rewritten,
            Ok(Plan::Compute(_)) => Outcome::Computed,
            Ok(Plan::End) => Outcome::AlreadyGone,
            Err(_) => Outcome::GivenUp,
        };
        let plan = plan.unwrap_or_else(|cause| {
            self.losses.add_at(Some(variable), Some(location), cause);
            Plan::End
        });
        Site { origin: Some(Origin { index, outcome }), before, point, variable, location, fragment, plan }
    }

    /// Leaves no value record that a driver could move across an earlier location of the variable.
    fn guard_against_moves(&mut self, site: &mut Site<'m>, is_first: bool, displaced: Option<Location<'m>>) {
        if let Some(copy) = displaced.and_then(|location| self.ladder.through_slot(location, site.variable)) {
            site.plan = Plan::Compute(Box::new(copy));
            site.settle(Outcome::Computed);
        }
        if let Plan::Compute(computation) = &mut site.plan {
            computation.may_move = is_first;
        }
    }
}

/// A declare holds for its whole scope even where control jumps over it, as at the head of a `switch`.
fn hoist_unreachable_declares<'m>(function: Function<'m>, dominators: &Dominators<'m>) {
    let Some(entry_end) = function.blocks().next().and_then(|entry| entry.terminator()) else { return };
    let unreachable = function.blocks().filter(|&block| !dominators.is_reachable(block));
    for instruction in unreachable.flat_map(|block| block.instructions()) {
        for record in instruction.take_records() {
            let fields = record.fields();
            let is_slot = |address: Value<'m>| address.is_alloca() && is_defined(dominators, address, entry_end);
            let is_hoisted =
                fields.kind == RecordKind::Declare && fields.operand.and_then(Node::value).is_some_and(is_slot);
            record.put_before(if is_hoisted { entry_end } else { instruction });
        }
    }
}
