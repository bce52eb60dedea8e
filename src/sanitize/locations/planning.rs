//! Gives each record of a function a site, with a plan for it alone.

use super::displacement::Displacement;
use super::early;
use super::flow::Flow;
use super::ladder::Ladder;
use super::plan::Plan;
use super::site::{Instances, Origin, Site, instance_of, is_defined};
use crate::findings::report::Outcome;
use crate::findings::{Cause, Losses};
use crate::llvm::{Dominators, Function, Listed, Module, Value};

pub struct Planned<'m> {
    pub sites: Vec<Site<'m>>,
    /// The indices of the sites with an operand that is not defined yet.
    pub late: Vec<usize>,
}

pub struct Planning<'a, 'l, 'm> {
    pub module: Module<'m>,
    pub dominators: &'a Dominators<'m>,
    pub ladder: &'a mut Ladder<'l, 'm>,
    pub losses: &'a mut Losses<'m>,
}

impl<'m> Planning<'_, '_, 'm> {
    /// Plans each record, once late values are computed early.
    pub fn run(mut self, function: Function<'m>, records: &mut [Listed<'m>]) -> (Flow<'m>, Planned<'m>) {
        let flow = Flow::new(function);
        let planned = self.plan_sites(&flow, records);
        let late =
            planned.late.iter().map(|&index| &planned.sites[index]).take_while(|_| self.ladder.hindrance.is_none());
        let copies = early::compute(self.module, self.dominators, late, records);
        if copies.is_empty() {
            return (flow, planned);
        }
        drop(planned);
        let flow = Flow::new(function);
        let mut planned = self.plan_sites(&flow, records);
        let is_copy = |operand: Value<'m>| operand.as_instruction().is_some_and(|it| copies.contains(&it));
        let computed = planned.sites.iter_mut().filter(|site| site.plan.operands().into_iter().any(is_copy));
        computed.for_each(|site| site.settle(Outcome::Computed));
        (flow, planned)
    }

    fn plan_sites(&mut self, flow: &Flow<'m>, records: &[Listed<'m>]) -> Planned<'m> {
        let (mut sites, mut late) = (Vec::with_capacity(records.len()), Vec::new());
        let (mut records, mut displacement) = (records.iter().enumerate().peekable(), Displacement::default());
        let (mut instances, dominators) = (Instances::default(), self.dominators);
        for block in &flow.blocks {
            displacement.begin_block();
            for point in block.points.clone() {
                let before = flow.instructions[point];
                // Most records name the instruction before them, which spares asking for dominance.
                let previous = (point > block.points.start).then(|| flow.instructions[point - 1].value());
                let is_there = |operand| previous == Some(operand) || is_defined(dominators, operand, before);
                while let Some((index, record)) = records.next_if(|(_, record)| record.before == before) {
                    let place = (point, block.rank.is_some());
                    let Some(mut site) = self.plan_site(index, record, place, &mut instances) else { continue };
                    if !site.plan.operands().into_iter().all(is_there) {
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
