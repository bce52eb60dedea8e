//! Placement: where in a function each location may be stated, and where it must end.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::assignments::Watches;
use super::flow::Flow;
use super::plan::Plan;
use super::site::{Instance, Site, insert, is_defined};
use crate::expr::{Expression, Fragment, Operation};
use crate::findings::report::Outcome;
use crate::findings::{Cause, Losses};
use crate::llvm::{Block, Dominators, Instruction, Opcode};

/// The most blocks, and the most records of one variable, that a search from one record passes. Beyond them the
/// location ends, or else the cost would be the product of a function's variables and its blocks.
const SEARCH_LIMIT: usize = 4096;

pub struct Placement<'a, 'm> {
    dominators: &'a Dominators<'m>,
    sites: &'a mut Vec<Site<'m>>,
    flow: &'a Flow<'m>,
    points: FxHashMap<Instruction<'m>, usize>,
    blocks: FxHashMap<Block<'m>, Range<usize>>,
}

impl<'a, 'm> Placement<'a, 'm> {
    pub fn new(flow: &'a Flow<'m>, dominators: &'a Dominators<'m>, sites: &'a mut Vec<Site<'m>>) -> Self {
        let blocks = flow
            .blocks
            .iter()
            .filter_map(|block| Some((flow.instructions[block.points.start].block()?, block.points.clone())));
        let points = flow.instructions.iter().copied().zip(0..).collect();
        Self { dominators, sites, flow, points, blocks: blocks.collect() }
    }

    /// Ends each late location in place, and states it again after its value if nothing newer lies between.
    pub fn restate(&mut self, late: &[usize], losses: &mut Losses<'m>) {
        let histories = self.histories(late.iter().copied());
        let mut added = Vec::new();
        for &index in late {
            let site = &self.sites[index];
            let point = self.first_point_with_operands(site);
            let point = point
                .filter(|&point| site.plan.is_declare() || self.is_current(index, point, &histories[&site.instance()]));
            match point {
                Some(point) => added.push(site.like_at(self.flow, point, site.plan.clone())),
                None => losses.add_at(Some(site.variable), Some(site.location), Cause::DefinedLater),
            }
            let site = &mut self.sites[index];
            site.settle(match (point, &site.plan) {
                (None, _) => Outcome::GivenUp,
                (_, Plan::Compute(_)) => Outcome::Computed,
                _ => Outcome::Rewritten,
            });
            site.plan = Plan::End;
        }
        insert(self.sites, added, Vec::new());
    }

    /// Ends the locations that work-items share after each barrier. A CPU driver runs them in turn on one stack frame,
    /// so there a slot then holds another work-item's value.
    pub fn end_at_barriers(
        &mut self,
        barriers: &[usize],
        is_shared: impl Fn(&Site<'m>) -> bool + Copy,
        losses: &mut Losses<'m>,
    ) {
        let histories = self.histories((0..self.sites.len()).filter(|&index| is_shared(&self.sites[index])));
        let mut histories: Vec<_> = histories.into_values().collect();
        histories.sort_unstable();
        let next_stop = |start| from(barriers, start).next();
        let added: Vec<_> = histories.iter().flat_map(|history| self.ends(history, is_shared, next_stop)).collect();
        for site in &added {
            losses.add_at(
                Some(site.variable),
                self.flow.instructions[site.point.saturating_sub(1)].location(),
                Cause::Barrier,
            );
        }
        insert(self.sites, added, Vec::new());
    }

    /// Ends a variable's last known value where its memory may get another.
    pub fn end_watched(&mut self, Watches { watches, blind_writers }: &Watches<'m>, losses: &mut Losses<'m>) {
        let instances: FxHashSet<_> = watches.iter().map(|watch| watch.instance).collect();
        let histories =
            self.histories((0..self.sites.len()).filter(|&index| instances.contains(&self.sites[index].instance())));
        let is_copy = |site: &Site<'m>| match &site.plan {
            Plan::Keep(location) => {
                Expression::parse(location.expression.elements()).operations.last() != Some(&Operation::Deref)
            }
            plan => matches!(plan, Plan::Rewrite(_) | Plan::Compute(_)),
        };
        let (mut added, blind_writers) = (Vec::new(), self.points_of(blind_writers));
        for watch in watches {
            let Some(history) = histories.get(&watch.instance) else { continue };
            let writers = self.points_of(&watch.writers);
            let next_stop = |start| {
                let mut blind = from(&blind_writers, start).take_while(|_| watch.escapes);
                let blind = blind.find(|&point| !watch.own_stores.contains(&self.flow.instructions[point]));
                from(&writers, start).take(1).chain(blind).min()
            };
            added.extend(self.ends(history, is_copy, next_stop));
        }
        for site in &added {
            losses.add_at(Some(site.variable), site.before.location(), Cause::UntrackedStore);
        }
        insert(self.sites, added, Vec::new());
    }

    fn points_of(&self, instructions: &[Instruction<'m>]) -> Vec<usize> {
        let mut points: Vec<_> = instructions.iter().map(|instruction| self.points[instruction]).collect();
        points.sort_unstable();
        points
    }

    /// For the variable of each given site, the indices of all its sites.
    fn histories(&self, wanted: impl Iterator<Item = usize>) -> FxHashMap<Instance<'m>, Vec<usize>> {
        let mut histories: FxHashMap<_, _> = wanted.map(|index| (self.sites[index].instance(), Vec::new())).collect();
        if !histories.is_empty() {
            for (index, site) in self.sites.iter().enumerate() {
                if let Some(history) = histories.get_mut(&site.instance()) {
                    history.push(index);
                }
            }
        }
        histories
    }

    /// The sites of a history that come after site `after`, if given, and lie in `points`.
    fn within<'h>(&self, history: &'h [usize], after: Option<usize>, points: Range<usize>) -> &'h [usize] {
        let start = history.partition_point(|&index| Some(index) <= after || self.sites[index].point < points.start);
        let end = history.partition_point(|&index| self.sites[index].point < points.end);
        history.get(start..end).unwrap_or_default()
    }

    fn block_at(&self, point: usize) -> Option<Block<'m>> {
        self.flow.instructions[point].block()
    }

    fn first_point_with_operands(&self, site: &Site<'m>) -> Option<usize> {
        let operands = site.plan.operands();
        operands.iter().find_map(|operand| {
            let definition =
                operand.as_instruction().filter(|_| !is_defined(self.dominators, *operand, site.before))?;
            let block = definition.block().filter(|&block| self.dominators.is_reachable(block))?;
            let mut following = self.points.get(&definition)? + 1..self.blocks[&block].end;
            let point = following.find(|&point| self.flow.instructions[point].opcode() != Opcode::Phi)?;
            operands
                .iter()
                .all(|&operand| is_defined(self.dominators, operand, self.flow.instructions[point]))
                .then_some(point)
        })
    }

    /// Whether on every path to `point`, site `index` is the last word on its bits.
    fn is_current(&self, index: usize, point: usize, history: &[usize]) -> bool {
        let site = &self.sites[index];
        let (Some(home), Some(goal)) = (self.block_at(site.point), self.block_at(point)) else { return false };
        let is_clear = |after, points| {
            let others = self.within(history, after, points);
            others.len() <= SEARCH_LIMIT
                && others.iter().all(|&other| !Fragment::overlap(self.sites[other].fragment, site.fragment))
        };
        if home == goal {
            return site.point < point && is_clear(Some(index), site.point..point);
        }
        if !self.dominators.dominates(home, goal) {
            return false;
        }
        if history == [index] {
            return true;
        }
        if !is_clear(Some(index), self.blocks[&home].clone()) || !is_clear(None, self.blocks[&goal].start..point) {
            return false;
        }
        let mut seen = FxHashSet::from_iter([home]);
        let mut pending = vec![goal];
        while let Some(block) = pending.pop() {
            for predecessor in block.predecessors().filter(|&block| self.dominators.is_reachable(block)) {
                if seen.insert(predecessor) {
                    if seen.len() > SEARCH_LIMIT || !is_clear(None, self.blocks[&predecessor].clone()) {
                        return false;
                    }
                    pending.push(predecessor);
                }
            }
        }
        true
    }

    /// The sites that end each chosen location of one variable, after every stop that it is still in force at.
    fn ends(
        &self,
        history: &[usize],
        is_chosen: impl Fn(&Site<'m>) -> bool,
        next_stop: impl Fn(usize) -> Option<usize>,
    ) -> Vec<Site<'m>> {
        let mut ends = Vec::new();
        let mut entered = FxHashSet::default();
        for &index in history.iter().filter(|&&index| is_chosen(&self.sites[index])) {
            let site = &self.sites[index];
            let Some(home) = self.block_at(site.point) else { continue };
            let (mut pending, limit) = (vec![(home, Some(index), site.point)], entered.len() + SEARCH_LIMIT);
            while let Some((block, after, start)) = pending.pop() {
                let end = self.blocks[&block].end;
                let stop = next_stop(start).filter(|&stop| stop < end);
                // A record right after the stop does what an end there would.
                let others = self.within(history, after, start..stop.map_or(end, |stop| stop + 2));
                if others.iter().any(|&other| covers(self.sites[other].fragment, site.fragment)) {
                    continue;
                }
                match stop {
                    // A stop is a call or a store, so an instruction follows it.
                    Some(stop) => ends.push(site.like_at(self.flow, stop + 1, Plan::End)),
                    None if entered.len() > limit => ends.push(site.like_at(self.flow, end - 1, Plan::End)),
                    None => {
                        let fresh = block.successors().filter(|&successor| entered.insert((successor, site.fragment)));
                        pending.extend(fresh.map(|successor| (successor, None, self.blocks[&successor].start)));
                    }
                }
            }
        }
        ends
    }
}

/// The sorted points from `start` on.
fn from(points: &[usize], start: usize) -> impl Iterator<Item = usize> {
    points[points.partition_point(|&point| point < start)..].iter().copied()
}

fn covers(outer: Option<Fragment>, inner: Option<Fragment>) -> bool {
    outer.is_none_or(|outer| inner.is_some_and(|inner| outer.offset <= inner.offset && inner.end() <= outer.end()))
}
