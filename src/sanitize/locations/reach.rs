//! Which records of one piece of a variable reach a stop, and whether some stop finds it without a value.
//!
//! ```text
//! x = 1        never seen: the next record comes before any stop
//! x = a        seen by line 3, and by line 6 on one path
//! line 3
//! if (c) {
//!   x = gone   seen by line 6, which therefore has a gap
//! }
//! line 6
//! ```
//!
//! A search runs backward from the stops to the records, and what they hold then flows forward over the blocks that it
//! has passed.

use std::ops::Range;

use super::flow::{Budget, Flow};
use super::stops::{Stop, View};
use super::synchronization::Barriers;
use crate::llvm::Opcode;

bitflags::bitflags! {
    /// What may be in force at a point, over all paths to it.
    #[derive(Clone, Copy, PartialEq, Eq, Hash, Default, Debug)]
    pub struct Held: u8 {
        /// No record has been passed yet.
        const FRESH = 1;
        const ENDED = 1 << 1;
        /// A value that a home can hold.
        const VALUE = 1 << 2;
        /// The address of the piece, which a home can hold.
        const ADDRESS = 1 << 3;
        /// A location that only a record can say.
        const OTHER = 1 << 4;
    }
}

impl Held {
    pub const NOTHING: Self = Self::FRESH.union(Self::ENDED);

    /// Whether every path gives a location of one kind.
    pub fn is_located(self) -> bool {
        [Self::VALUE, Self::ADDRESS, Self::OTHER].contains(&self)
    }
}

/// A record of the piece.
#[derive(Clone, Copy)]
pub struct Change {
    /// The index of its site.
    pub site: usize,
    pub point: usize,
    pub held: Held,
    pub is_seen: bool,
}

#[derive(Default)]
pub struct Reached {
    /// Whether a stop after the declaration may find it without a value.
    pub has_gap: bool,
    /// Whether a stop sees a record of another block.
    pub leaves_block: bool,
    /// What is in force at each of the view's barriers.
    pub at_barriers: Vec<(usize, Held)>,
}

/// A run of instructions in one block, with a stop and no barrier, in which the same is in force for a piece.
pub struct Span {
    pub points: Range<usize>,
    pub held: Held,
    /// The site that it starts with, unless the value comes from elsewhere.
    pub site: Option<usize>,
}

pub struct Search<'f, 'm> {
    flow: &'f Flow<'m>,
    /// What is in force on entry to each block that the search has passed.
    entries: Vec<Option<Held>>,
    passed: Vec<usize>,
    pending: Vec<usize>,
    /// Each block's range of the piece's changes, and the blocks that have any.
    own: Vec<Range<usize>>,
    changed: Vec<usize>,
}

impl<'f, 'm> Search<'f, 'm> {
    pub fn new(flow: &'f Flow<'m>) -> Self {
        let ([passed, pending, changed], count) = (Default::default(), flow.blocks.len());
        Self { flow, entries: vec![None; count], passed, pending, own: vec![0..0; count], changed }
    }

    /// `changes` are in order, and in reachable code. `declared` is the line of the declaration, or 0 for a parameter.
    /// Up to there a variable has no value to show, as in a build that is not optimized.
    pub fn run(&mut self, view: &View, changes: &mut [Change], declared: u32, budget: &mut Budget) -> Option<Reached> {
        self.passed.drain(..).for_each(|block| self.entries[block] = None);
        self.index(changes);
        budget.spend(view.blocks.len() + view.barriers.len())?;
        self.search_backward(view, changes, budget)?;
        let mut reached = Reached { leaves_block: changes.iter().any(|change| change.is_seen), ..Reached::default() };
        self.flow_forward();

        let is_gap = |stop: &Stop, held: Held| {
            stop.line != 0 && (stop.line > declared || stop.line == declared && !held.contains(Held::FRESH))
        };
        for (block, stops) in &view.blocks {
            let mut stops = &view.stops[stops.clone()];
            let (own, mut held) = (self.changes_in(*block), self.entries[*block].unwrap_or_default());
            for index in own.start..=own.end {
                let seeing;
                (seeing, stops) = stops.split_at(if index < own.end {
                    stops.partition_point(|stop| stop.point < changes[index].point)
                } else {
                    stops.len()
                });
                if index > own.start && !seeing.is_empty() {
                    changes[index - 1].is_seen = true;
                }
                if held.intersects(Held::NOTHING) && !reached.has_gap {
                    let gap = seeing.iter().position(|stop| is_gap(stop, held));
                    budget.spend(gap.unwrap_or(seeing.len()))?;
                    reached.has_gap = gap.is_some();
                }
                held = changes.get(index).map_or(held, |change| change.held);
            }
        }
        for &barrier in &view.barriers {
            let block = self.flow.block_at(barrier);
            let own = &changes[self.changes_in(block)];
            let last = own[..own.partition_point(|change| change.point <= barrier)].last();
            reached.at_barriers.push((barrier, last.map(|change| change.held).or(self.entries[block])?));
        }
        Some(reached)
    }

    /// The spans of the piece that the last run was about.
    pub fn spans(&self, view: &View, changes: &[Change], barriers: &Barriers<'m>) -> Vec<Span> {
        let mut spans: Vec<Span> = Vec::new();
        for (block, stops) in &view.blocks {
            let (own, points) = (&changes[self.changes_in(*block)], &self.flow.blocks[*block].points);
            let is_phi = |&point: &usize| self.flow.instructions[point].opcode() == Opcode::Phi;
            let (head, terminator) = (points.start + points.clone().take_while(is_phi).count(), points.end - 1);
            for stop in view.stops[stops.clone()].iter().filter(|stop| stop.line != 0 && stop.point != terminator) {
                let next = own.partition_point(|change| change.point <= stop.point);
                let last = own[..next].last();
                let held = last.map(|change| change.held).or(self.entries[*block]).unwrap_or_default();
                let end = [own.get(next).map(|change| change.point), barriers.next(stop.point)].into_iter().flatten();
                let end = end.fold(terminator, usize::min);
                let is_known = spans.last().is_some_and(|span| stop.point < span.points.end);
                if !is_known && stop.point < end {
                    let barrier = barriers.points[..barriers.points.partition_point(|&at| at < stop.point)].last();
                    let start = barrier.map_or(head, |barrier| head.max(barrier + 1));
                    let first = last.filter(|change| change.point >= start);
                    let start = first.map_or(start, |change| change.point);
                    spans.push(Span { points: start..end, held, site: first.map(|change| change.site) });
                }
            }
        }
        spans
    }

    fn index(&mut self, changes: &[Change]) {
        self.changed.drain(..).for_each(|block| self.own[block] = 0..0);
        for (index, change) in changes.iter().enumerate() {
            let block = self.flow.block_at(change.point);
            if self.own[block].is_empty() {
                self.own[block].start = index;
                self.changed.push(block);
            }
            self.own[block].end = index + 1;
        }
    }

    fn changes_in(&self, block: usize) -> Range<usize> {
        self.own[block].clone()
    }

    fn enter(&mut self, block: usize) {
        if self.entries[block].is_none() {
            self.entries[block] = Some(Held::empty());
            self.passed.push(block);
        }
    }

    fn search_backward(&mut self, view: &View, changes: &mut [Change], budget: &mut Budget) -> Option<()> {
        for (block, stops) in &view.blocks {
            let first = changes[self.changes_in(*block)].first();
            if first.is_none_or(|change| change.point > view.stops[stops.start].point) {
                self.enter(*block);
            }
        }
        let flow = self.flow;
        let first_rank = self.changed.iter().filter_map(|&block| flow.blocks[block].rank).min().unwrap_or(usize::MAX);
        let mut next = 0;
        while let Some(&block) = self.passed.get(next) {
            next += 1;
            let mut held = Held::empty();
            if flow.blocks[block].rank <= Some(first_rank) {
                held = Held::FRESH;
            } else {
                budget.spend(flow.blocks[block].predecessors.len())?;
                for &predecessor in &flow.blocks[block].predecessors {
                    match self.changes_in(predecessor).last() {
                        Some(last) => {
                            changes[last].is_seen = true;
                            held |= changes[last].held;
                        }
                        None => self.enter(predecessor),
                    }
                }
            }
            self.entries[block] = Some(held);
        }
        Some(())
    }

    fn flow_forward(&mut self) {
        self.pending.extend(&self.passed);
        while let Some(block) = self.pending.pop() {
            let Some(held) = self.entries[block].filter(|_| self.changes_in(block).is_empty()) else {
                continue;
            };
            for &successor in &self.flow.blocks[block].successors {
                if let Some(entry) = self.entries[successor].as_mut().filter(|entry| !entry.contains(held)) {
                    *entry |= held;
                    self.pending.push(successor);
                }
            }
        }
    }
}
