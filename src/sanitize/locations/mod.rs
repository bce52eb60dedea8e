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
mod output;
mod pieces;
mod pins;
mod placement;
mod plan;
mod reach;
mod site;
mod stops;
mod synchronization;
mod tidy;
mod trace;
mod writer;

pub use output::{Located, Stated};
pub use plan::Means;
pub use tidy::is_tidy;
pub use trace::Tracer;

use rustc_hash::{FxHashMap, FxHashSet};

use super::consumer::Consumer;
use super::repair::Sound;
use crate::findings::report::Outcome;
use crate::findings::{Cause, Losses, Obstacle};
use crate::llvm::{Dominators, Function, Kind, Link, Listed, Module, Node, Value};
use crate::survey::{self, CodeTypes, Survey};
use assignments::Watches;
use displacement::Displacement;
use flow::{Budget, Flow};
use homes::{Housing, Planner};
use ladder::Ladder;
use output::Output;
use pieces::Lanes;
use placement::Placement;
use plan::Plan;
use site::{Instances, Origin, Site, instance_of, is_defined};
use stops::Stops;
use synchronization::{Barriers, Synchronization};
use writer::{HOME_NAME, Writer};

/// The records that have been taken out of their functions.
pub type Detached<'m> = FxHashMap<Function<'m>, Vec<Listed<'m>>>;

pub struct Locator<'a, 'm> {
    module: Module<'m>,
    consumer: Consumer,
    means: Means,
    ladder: Ladder<'a, 'm>,
    synchronization: Synchronization<'m>,
    losses: &'a mut Losses<'m>,
    pub tracer: Option<&'a mut Tracer<'m>>,
    detached: Detached<'m>,
    named: FxHashSet<Node<'m>>,
    /// The functions that have `llvm.fake.use`.
    extending: FxHashSet<Function<'m>>,
    with_matrices: FxHashSet<Function<'m>>,
}

struct Planned<'m> {
    sites: Vec<Site<'m>>,
    /// The indices of the sites with an operand that is not defined yet.
    late: Vec<usize>,
}

impl<'a, 'm> Locator<'a, 'm> {
    pub fn new(
        sound: &Sound<'m>,
        consumer: Consumer,
        means: Means,
        code_types: &'a CodeTypes<'m>,
        losses: &'a mut Losses<'m>,
    ) -> Self {
        let module = sound.module;
        let functions = sound.nodes.iter().filter(|node| node.kind() == Kind::Subprogram && sound.is_verified());
        // llvm-spirv writes only the variables that records name.
        let functions = functions.filter(|_| !consumer.is_translator());
        Self {
            module,
            consumer,
            means,
            ladder: Ladder::new(module, consumer, means != Means::Records, code_types),
            synchronization: Synchronization::new(module),
            losses,
            tracer: None,
            detached: Detached::default(),
            named: functions.flat_map(|function| function.list(Link::RetainedNodes)).collect(),
            extending: survey::callers_of(module, |name| name == b"llvm.fake.use"),
            with_matrices: survey::callers_of(module, survey::is_matrix_function),
        }
    }

    /// Spares it the walks that a conversion has done already.
    pub fn resuming(mut self, survey: &Survey<'m>, detached: Detached<'m>) -> Self {
        self.synchronization.indirect_callers = Some(survey.indirect_callers.clone());
        Self { detached, ..self }
    }

    /// Rewrites the records of every function in the module.
    pub fn rewrite_all(&mut self) {
        for function in self.module.definitions() {
            if let Some(dominators) = Dominators::new(function) {
                self.locate(function, &dominators, Output::in_module);
            }
        }
    }

    /// Adds a function's homes, and gives the records that it is to have in place of its own.
    pub fn list(&mut self, function: Function<'m>, dominators: &Dominators<'m>) -> Located<'m> {
        self.locate(function, dominators, |_| Output::as_list()).unwrap_or_default()
    }

    fn locate(
        &mut self,
        function: Function<'m>,
        dominators: &Dominators<'m>,
        output: impl FnOnce(Function<'m>) -> Output<'m>,
    ) -> Option<Located<'m>> {
        function.subprogram()?;
        // Intel's compiler for explicit SIMD is not known to take homes, and its reader fails on the address of a
        // matrix's element in one.
        self.losses.is_in_esimd = survey::is_vector_compute(function);
        let is_special = self.losses.is_in_esimd || self.with_matrices.contains(&function);
        let means = if is_special { Means::Records } else { self.means };
        let may_compute = means != Means::Records;
        self.ladder.may_compute = may_compute;
        self.ladder.hindrance = if is_special { Obstacle::SpecialFunction } else { Obstacle::SwitchedOff };
        let (mut records, watches) = self.tidy_records(function, dominators);
        if records.is_empty() {
            return None;
        }
        let output = output(function);
        let (flow, Planned { mut sites, late }) = self.plan_function(function, dominators, &mut records);
        if !late.is_empty() || !watches.watches.is_empty() {
            let mut placement = Placement::new(&flow, dominators, &mut sites);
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
            tracer.add(&sites, &records);
        }
        drop(records);
        if let Some(mut lanes) = lanes.filter(|_| may_compute) {
            if !barriers.points.is_empty() {
                lanes.add_odd_vectors(self.module, &sites);
            }
            lanes.part(self.module, &mut sites);
        }
        pieces::part_rewritten(&mut sites);

        let is_housed = flow.instructions[0].value().name().starts_with(HOME_NAME.to_bytes());
        let name = if matches!(self.consumer, Consumer::Emitter(_)) { c"" } else { HOME_NAME };
        let is_pinned = means == Means::Pinned && self.consumer != Consumer::Llc && barriers.points.is_empty();
        let address = (is_pinned && !is_housed).then(|| self.ladder.no_address()).flatten();
        let in_memory = address.map(|address| (pins::slots_of(self.module, &sites), address.ty()));
        let mut housing = Planner {
            flow: &flow,
            barriers: &barriers,
            ladder: &mut self.ladder,
            losses: self.losses,
            sites: &mut sites,
            budget: &mut budget,
            means,
            named: &mut self.named,
            is_housed,
            extends_liveness: self.extending.contains(&function),
            housing: Housing::default(),
        }
        .run(stops.as_ref());
        self.tracer.iter_mut().for_each(|tracer| tracer.revise(&sites));
        if !housing.homeless.is_empty() {
            let homeless: FxHashSet<_> = housing.homeless.iter().collect();
            let ends = |site: &Site<'m>| homeless.contains(&site.instance()) && guards::is_per_work_item(&site.plan);
            Placement::new(&flow, dominators, &mut sites).end_at_barriers(&barriers.points, ends, self.losses);
        }
        site::insert(&mut sites, housing.ahead, housing.behind);
        housing.renewals.sort_by_key(|&(barrier, _)| barrier);
        if let Some((slots, address)) = in_memory {
            pins::pin(self.module, &flow, &slots, address, name);
        }
        let writer = Writer::new(self.module, &flow, &barriers, &housing.homes, name, output);
        Some(writer.write(&sites, &housing.renewals))
    }

    fn tidy_records(&mut self, function: Function<'m>, dominators: &Dominators<'m>) -> (Vec<Listed<'m>>, Watches<'m>) {
        let detached = self.detached.remove(&function);
        match detached.or_else(|| Some(function.list_records()).filter(|records| is_tidy(function, records))) {
            Some(records) => (records, Watches::default()),
            None => {
                let watches = tidy::tidy(self.module, function, dominators, self.consumer, self.losses);
                (function.list_records(), watches)
            }
        }
    }

    /// Plans each record, once late values are computed early.
    fn plan_function(
        &mut self,
        function: Function<'m>,
        dominators: &Dominators<'m>,
        records: &mut [Listed<'m>],
    ) -> (Flow<'m>, Planned<'m>) {
        let flow = Flow::new(function);
        let planned = self.plan_sites(&flow, dominators, records);
        let late = planned.late.iter().map(|&index| &planned.sites[index]).take_while(|_| self.ladder.may_compute);
        let copies = early::compute(self.module, dominators, late, records);
        if copies.is_empty() {
            return (flow, planned);
        }
        drop(planned);
        let flow = Flow::new(function);
        let mut planned = self.plan_sites(&flow, dominators, records);
        let is_copy = |operand: Value<'m>| operand.as_instruction().is_some_and(|it| copies.contains(&it));
        let computed = planned.sites.iter_mut().filter(|site| site.plan.operands().into_iter().any(is_copy));
        computed.for_each(|site| site.settle(Outcome::Computed));
        (flow, planned)
    }

    fn plan_sites(&mut self, flow: &Flow<'m>, dominators: &Dominators<'m>, records: &[Listed<'m>]) -> Planned<'m> {
        let (mut sites, mut late) = (Vec::with_capacity(records.len()), Vec::new());
        let (mut records, mut displacement) = (records.iter().enumerate().peekable(), Displacement::default());
        let mut instances = Instances::default();
        for block in &flow.blocks {
            displacement.begin_block();
            for point in block.points.clone() {
                let before = flow.instructions[point];
                while let Some((index, record)) = records.next_if(|(_, record)| record.before == before) {
                    let place = (point, block.rank.is_some());
                    let Some(mut site) = self.plan_site(index, record, place, &mut instances) else { continue };
                    // Most records name the instruction before them, which spares asking for dominance.
                    let is_previous =
                        |operand| point > block.points.start && flow.instructions[point - 1].value() == operand;
                    if !site
                        .plan
                        .operands()
                        .iter()
                        .all(|&operand| is_previous(operand) || is_defined(dominators, operand, before))
                    {
                        late.push(sites.len());
                    }
                    site.may_move = displacement.visit(&site, dominators);
                    sites.push(site);
                }
                displacement.pass(before, point);
            }
        }
        Planned { sites, late }
    }

    fn plan_site(
        &mut self,
        index: usize,
        record: &Listed<'m>,
        (point, is_reachable): (usize, bool),
        instances: &mut Instances<'m>,
    ) -> Option<Site<'m>> {
        let (variable, location, before) = (record.subject?, record.location?, record.before);
        let (number, layout) = instances.number(instance_of(variable, location), &mut self.ladder.types);
        let (fragment, plan) = self.ladder.climb(record, layout);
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
        let bits = fragment.map(|fragment| fragment.bits).or(layout.bits);
        Some(Site {
            origin: Some(Origin { index, outcome }),
            before,
            point,
            variable,
            location,
            number,
            is_handle: layout.is_handle,
            fragment,
            bits,
            plan,
            may_move: true,
        })
    }
}
