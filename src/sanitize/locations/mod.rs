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
mod planning;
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
use crate::findings::{Losses, Obstacle};
use crate::llvm::{Dominators, Function, Kind, Link, Listed, Module, Node};
use crate::survey::{self, CodeTypes, Survey};
use assignments::Watches;
use flow::Budget;
use homes::{Housing, Planner};
use ladder::Ladder;
use output::Output;
use pieces::Lanes;
use placement::Placement;
use planning::{Planned, Planning};
use site::Site;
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
            ladder: Ladder::new(module, consumer, code_types),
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
        for function in self.module.definitions().filter(|function| function.subprogram().is_some()) {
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
        let obstacle = if is_special { Obstacle::SpecialFunction } else { Obstacle::SwitchedOff };
        self.ladder.hindrance = (!may_compute).then_some(obstacle);
        let (mut records, watches) = self.tidy_records(function, dominators);
        if records.is_empty() {
            return None;
        }
        let output = output(function);
        let planning = Planning { module: self.module, dominators, ladder: &mut self.ladder, losses: self.losses };
        let (flow, Planned { mut sites, late }) = planning.run(function, &mut records);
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
}
