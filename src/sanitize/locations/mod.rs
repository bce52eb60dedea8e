//! One function's records: plan each, place them, give their variables homes, and write the result back.

mod assignments;
mod compute;
mod displacement;
mod early;
mod flow;
mod guards;
mod homes;
mod ladder;
mod lanes;
mod pieces;
mod placement;
mod plan;
mod reach;
mod site;
mod stops;
mod synchronization;
mod trace;
mod writer;

pub use plan::Means;
pub use trace::Tracer;

use rustc_hash::FxHashSet;

use super::consumer::Consumer;
use super::repair::Sound;
use crate::findings::report::Outcome;
use crate::findings::{Cause, Losses, Obstacle};
use crate::llvm::{Dominators, Function, Instruction, Kind, Link, Module, Node, RecordFields, RecordKind, Value};
use crate::survey::CodeTypes;
use displacement::Displacement;
use flow::{Budget, Flow};
use homes::{Housing, Planner};
use ladder::Ladder;
use pieces::Lanes;
use placement::Placement;
use plan::Plan;
use site::{Origin, Site, is_defined};
use stops::Stops;
use synchronization::{Barriers, Synchronization};
use writer::{HOME_NAME, Writer};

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
    let functions = sound.nodes.iter().filter(|node| node.kind() == Kind::Subprogram && sound.is_verified());
    // llvm-spirv writes only the variables that records name.
    let functions = functions.filter(|_| !consumer.is_translator());
    let named = functions.flat_map(|function| function.list(Link::RetainedNodes)).collect();
    let callers = |is_named: fn(&[u8]) -> bool| {
        let calls = module.functions().filter(|function| is_named(function.name())).flat_map(Function::calls);
        calls.filter_map(|call| Some(call.block()?.function())).collect()
    };
    let extending = callers(|name| name == b"llvm.fake.use");
    let with_matrices = callers(|name| name.windows(25).any(|part| part == b"__spirv_CooperativeMatrix"));
    let mut locator = Locator {
        named,
        extending,
        with_matrices,
        module,
        consumer,
        means,
        ladder,
        synchronization,
        losses,
        tracer,
        added: Vec::new(),
    };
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
    named: FxHashSet<Node<'m>>,
    /// The functions that have `llvm.fake.use`.
    extending: FxHashSet<Function<'m>>,
    with_matrices: FxHashSet<Function<'m>>,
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
        // Intel's compiler for explicit SIMD is not known to take homes, and its reader fails on the address of a
        // matrix's element in one.
        self.losses.is_in_esimd = function.global().attribute_text("VCFunction").is_some();
        let is_special = self.losses.is_in_esimd || self.with_matrices.contains(&function);
        let means = if is_special { Means::Records } else { self.means };
        let may_compute = means != Means::Records;
        self.ladder.may_compute = may_compute;
        self.ladder.hindrance = if is_special { Obstacle::SpecialFunction } else { Obstacle::SwitchedOff };
        let (Planned { mut sites, late, .. }, watches) = self.plan_function(function, &dominators);
        if sites.is_empty() {
            return;
        }
        let flow = Flow::new(function);
        if !late.is_empty() || !watches.watches.is_empty() {
            let mut placement = Placement::new(&flow, &dominators, &mut sites);
            placement.restate(&late, self.losses);
            placement.end_watched(&watches, self.losses);
        }
        let lanes = Lanes::screen(&mut sites, &flow.instructions, may_compute, &mut self.ladder.types, self.losses);
        let barriers = if self.consumer == Consumer::Llc {
            Barriers::default()
        } else {
            self.synchronization.calls_in(function, &flow)
        };
        let mut budget = Budget::for_size(flow.instructions.len() + sites.len());
        let stops = Stops::new(&flow, &sites, &barriers.points, &mut budget);
        guards::mind_callees(&mut sites, stops.as_ref());
        if self.means == Means::Records && self.consumer != Consumer::Llc {
            guards::give_up_unguarded(&mut sites, &flow, &barriers, stops.as_ref(), self.losses);
        }
        if let Some(tracer) = &mut self.tracer {
            tracer.add(&sites);
        }
        if let Some(mut lanes) = lanes.filter(|_| may_compute) {
            if !barriers.points.is_empty() {
                lanes.add_odd_vectors(self.module, &sites);
            }
            lanes.part(self.module, &mut sites);
        }
        pieces::part_rewritten(&mut sites);

        let mut housing = Planner {
            flow: &flow,
            barriers: &barriers,
            ladder: &mut self.ladder,
            losses: self.losses,
            sites: &mut sites,
            budget: &mut budget,
            means,
            named: &mut self.named,
            is_housed: flow.instructions[0].value().name().starts_with(HOME_NAME.to_bytes()),
            extends_liveness: self.extending.contains(&function),
            housing: Housing::default(),
        }
        .run(stops.as_ref());
        self.tracer.iter_mut().for_each(|tracer| tracer.revise(&sites));
        if !housing.homeless.is_empty() {
            let homeless: FxHashSet<_> = housing.homeless.iter().collect();
            let ends = |site: &Site<'m>| homeless.contains(&site.instance()) && guards::is_per_work_item(&site.plan);
            Placement::new(&flow, &dominators, &mut sites).end_at_barriers(&barriers.points, ends, self.losses);
        }
        site::insert(&mut sites, housing.ahead, housing.behind);
        housing.renewals.sort_by_key(|&(barrier, _)| barrier);
        let name = if matches!(self.consumer, Consumer::Emitter(_)) { c"" } else { HOME_NAME };
        Writer::new(self.module, &flow, &barriers, &housing.homes, name, &mut self.added)
            .write(&sites, &housing.renewals);
    }

    /// Plans each record, once assignment tracking is lowered and late values are computed early.
    fn plan_function(
        &mut self,
        function: Function<'m>,
        dominators: &Dominators<'m>,
    ) -> (Planned<'m>, assignments::Watches<'m>) {
        let mut watches = assignments::Watches::default();
        let mut planned = self.plan_sites(function, dominators, false);
        if planned.has_assignments {
            watches = assignments::lower(self.module, function, self.losses);
            planned = self.plan_sites(function, dominators, true);
        }
        let late = planned.late.iter().map(|&index| &planned.sites[index]).take_while(|_| self.ladder.may_compute);
        let copies = early::compute(self.module, dominators, late);
        if !copies.is_empty() {
            planned = self.plan_sites(function, dominators, true);
            let is_copy = |operand: Value<'m>| operand.as_instruction().is_some_and(|it| copies.contains(&it));
            let computed = planned.sites.iter_mut().filter(|site| site.plan.operands().into_iter().any(is_copy));
            computed.for_each(|site| site.settle(Outcome::Computed));
            self.added.extend(copies);
        }
        (planned, watches)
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
                    site.may_move = displacement.visit(&site, dominators);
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
            Ok(_) => Outcome::AlreadyGone,
            Err(_) => Outcome::GivenUp,
        };
        let plan = plan.unwrap_or_else(|cause| {
            self.losses.add_at(Some(variable), Some(location), cause);
            Plan::End
        });
        let bits = fragment.map(|fragment| fragment.bits).or(self.ladder.types.layout_of_variable(variable).bits);
        Site {
            origin: Some(Origin { index, outcome }),
            before,
            point,
            variable,
            location,
            fragment,
            bits,
            plan,
            may_move: true,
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
            let is_slot = |address: Value<'m>| address.is_slot() && is_defined(dominators, address, entry_end);
            let is_hoisted =
                fields.kind == RecordKind::Declare && fields.operand.and_then(Node::value).is_some_and(is_slot);
            record.put_before(if is_hoisted { entry_end } else { instruction });
        }
    }
}
