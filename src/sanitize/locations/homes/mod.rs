//! Gives variables homes.
//!
//! A driver that does not optimize forgets a value after its last use, and drops a variable where two paths give it
//! different locations. A *home* is a private slot that every value of the variable is stored to. A variable in
//! fragments has one for each *piece*.
//!
//! ```text
//! record x = 0             declare x in %home        store 0, %home
//! ...                      store 0, %home            record x = 0; record x in %home
//! record x = %next         ...                       ...
//!                          store %next, %home        record x = gone
//! the input                if x has no gap           otherwise
//! ```
//!
//! A declare is what drivers show best, but it holds for the whole scope. So it serves only if no stop finds the
//! variable without a value. Otherwise records name the home, and end where the input does.
//!
//! In a function with barriers, a CPU driver moves such a record to the function's start. There the value is read from
//! the home in each block that has a stop, and a record names what was read.

mod cap;
mod forms;
mod unfollowed;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::flow::{Budget, Flow};
use super::ladder::Ladder;
use super::plan::{Means, Plan};
use super::reach::{Change, Held, Reached, Search, Span};
use super::site::{Instance, Site, by_instance};
use super::stops::{Stops, View};
use super::synchronization::Barriers;
use crate::expr::Fragment;
use crate::findings::{Cause, Losses};
use crate::llvm::{Node, Value};
use crate::sanitize::consumer::Consumer;

/// The most pieces of one variable that an end of it is weighed against.
const MAX_OVERLAPS: usize = 256;

#[derive(Clone, Copy, Default)]
pub struct Home {
    pub is_pinned: bool,
    /// It has one store, so it can be the same slot as another with the same value.
    pub is_stored_once: bool,
}

/// What a barrier must be followed by.
pub enum Renewal<'m> {
    /// An idle use of a variable's memory.
    Use(Value<'m>),
    UseHome(usize),
}

#[derive(Default)]
pub struct Housing<'m> {
    pub homes: Vec<Home>,
    /// Each with the point of its barrier.
    pub renewals: Vec<(usize, Renewal<'m>)>,
    /// New sites that come before those at their point, and after them.
    pub ahead: Vec<Site<'m>>,
    pub behind: Vec<Site<'m>>,
    /// The variables whose value records must end at every barrier.
    pub homeless: Vec<Instance<'m>>,
}

struct Piece {
    fragment: Option<Fragment>,
    changes: SmallVec<[Change; 4]>,
    reached: Reached,
}

impl Piece {
    fn seen(&self) -> impl Iterator<Item = &Change> + Clone {
        self.changes.iter().filter(|change| change.is_seen && change.held != Held::ENDED)
    }
}

pub struct Planner<'a, 'l, 'm> {
    pub flow: &'a Flow<'m>,
    pub ladder: &'a mut Ladder<'l, 'm>,
    pub sites: &'a mut [Site<'m>],
    pub budget: &'a mut Budget,
    pub barriers: &'a Barriers<'m>,
    pub losses: &'a mut Losses<'m>,
    pub means: Means,
    /// Whether an earlier run of the pre-pass has given the function its homes.
    pub is_housed: bool,
    /// Whether the function has `llvm.fake.use`, which asks for values that the optimizer has no use for.
    pub extends_liveness: bool,
    /// The variables that the module names, whatever becomes of their other records.
    pub named: &'a mut FxHashSet<Node<'m>>,
    pub housing: Housing<'m>,
}

impl<'m> Planner<'_, '_, 'm> {
    pub fn run(mut self, stops: Option<&Stops<'m>>) -> Housing<'m> {
        let (order, mut search) = (by_instance(self.sites), Search::new(self.flow));
        let mut rest = &order[..];
        while let Some(&first) = rest.first() {
            let number = self.sites[first].number;
            let history;
            (history, rest) =
                rest.split_at(rest.iter().take_while(|&&index| self.sites[index].number == number).count());
            self.house(history, stops.and_then(|stops| stops.view(&self.sites[first])), &mut search);
        }
        self.housing
    }

    /// `history` holds the sites of one variable.
    fn house(&mut self, history: &[usize], view: Option<&View>, search: &mut Search<'_, 'm>) {
        let plans = || history.iter().map(|&index| &self.sites[index].plan);
        if self.is_housed && !plans().any(|plan| matches!(plan, Plan::Compute(_))) {
            return;
        }
        let is_declared = plans().any(|plan| plan.is_declare() || matches!(plan, Plan::Leave));
        // When the CPU driver optimizes, it gives the slots that cross a barrier wrong addresses.
        let is_pinned = !self.has_barriers() && (self.means == Means::Pinned || self.extends_liveness);
        let may_compute = self.means != Means::Records;
        if !may_compute && self.has_barriers() {
            self.housing.homeless.push(self.sites[history[0]].instance());
        }
        if is_declared && !may_compute {
            return;
        }
        if is_declared {
            return self.keep_declared(history, view, is_pinned);
        }
        let Some((mut pieces, view)) = view.and_then(|view| Some((self.follow(history, view, search)?, view))) else {
            if may_compute {
                self.house_unfollowed(history, is_pinned);
            }
            return;
        };
        pieces.retain(|piece| piece.seen().next().is_some());
        // gdb takes a lone constant for no variable, and leaves it out of those that it gives a script for a frame.
        let is_lone = || matches!(&pieces[..], [piece] if piece.seen().count() == 1);
        let is_forced = is_pinned || view.has_frames_above && (is_lone() || pieces.len() > 1);
        let needs_home: SmallVec<[_; 4]> =
            pieces.iter().map(|piece| may_compute && (is_forced || self.needs_home(piece))).collect();
        let is_declarable = needs_home.contains(&true) && pieces.iter().all(|piece| self.is_declarable(piece));
        let can_point = || {
            self.ladder.no_address().is_some()
                && pieces.iter().all(|piece| piece.seen().any(|change| change.held != Held::OTHER))
        };
        // In a caller's frame a register is not safe. And the CPU driver shows a parameter's first home from the start.
        let (variable, call) = self.sites[history[0]].instance();
        let starts_empty =
            call.is_none() && variable.argument() != 0 && matches!(self.sites[history[0]].plan, Plan::End);
        let distrusts_records = is_pinned && self.means == Means::Pinned
            || needs_home.contains(&true) && (starts_empty || self.has_barriers() && view.has_frames_above);
        let is_declared = is_declarable || distrusts_records && self.ladder.consumer != Consumer::Llc && can_point();
        // A driver that optimizes takes a record of a home that it must keep for a declare, and loses its ends.
        let is_pinned = is_pinned && (is_declared || self.ladder.consumer == Consumer::Llc);
        self.cap(&pieces, view, search, is_declared.then_some(is_pinned));
        let mut kept = SmallVec::<[_; 16]>::new();
        for (piece, needs_home) in pieces.iter().zip(needs_home) {
            for change in piece.seen() {
                kept.push(change.site);
                // A driver that optimizes would keep a constant piece here, and lose the last one.
                self.sites[change.site].may_move &= piece.fragment.is_none() || !view.has_frames_above;
            }
            if is_declared {
                if self.is_declarable(piece) {
                    self.declare(piece, is_pinned)
                } else {
                    self.declare_through_pointer(piece, is_pinned)
                }
                continue;
            }
            kept.extend(self.needed_ends(piece));
            match needs_home {
                true if self.has_barriers() => self.hold(piece, view, search),
                true => self.record(piece, is_pinned),
                false => {}
            }
        }
        // A variable that nothing names would be missing, and one of its name in an outer scope would show instead.
        if self.named.insert(self.sites[history[0]].variable) && kept.is_empty() {
            self.sites[history[0]].plan = Plan::End;
            kept.push(history[0]);
        }
        kept.sort_unstable();
        for &index in history.iter().filter(|index| kept.binary_search(index).is_err()) {
            self.sites[index].plan = Plan::Unseen;
        }
    }

    fn has_barriers(&self) -> bool {
        !self.barriers.points.is_empty()
    }

    /// The sites that end a piece. One that leaves its block also counts where the search has not looked: at the head
    /// of a loop, on a later round.
    fn needed_ends(&self, piece: &Piece) -> impl Iterator<Item = usize> {
        let block = |change: &Change| self.flow.block_at(change.point);
        piece.changes.iter().enumerate().filter(|(_, change)| change.held == Held::ENDED).filter_map(
            move |(index, end)| {
                let is_last = piece.changes.get(index + 1).is_none_or(|next| block(next) != block(end));
                (end.is_seen || is_last && piece.reached.leaves_block).then_some(end.site)
            },
        )
    }

    /// Searches from the stops to the records of each piece. Fails if the pieces overlap, or the budget runs out.
    fn follow(&mut self, history: &[usize], view: &View, search: &mut Search<'_, 'm>) -> Option<Vec<Piece>> {
        let range = |fragment: Option<Fragment>| fragment.map_or((0, u64::MAX), |part| (part.offset, part.end()));
        let located = history.iter().map(|&index| &self.sites[index]).filter(|site| !matches!(site.plan, Plan::End));
        let mut fragments = SmallVec::<[_; 4]>::new();
        for site in located {
            if fragments.last() != Some(&site.fragment) {
                fragments.push(site.fragment);
            }
        }
        fragments.sort_unstable_by_key(|&fragment| range(fragment));
        fragments.dedup();
        fragments.windows(2).all(|pair| !Fragment::overlap(pair[0], pair[1])).then_some(())?;
        let piece = |fragment| Piece { fragment, changes: SmallVec::new(), reached: Reached::default() };
        let mut pieces: Vec<_> = fragments.into_iter().map(piece).collect();
        for &index in history {
            let site = &self.sites[index];
            let (start, end) = range(site.fragment);
            let first = pieces.partition_point(|piece| range(piece.fragment).1 <= start);
            let last = pieces.partition_point(|piece| range(piece.fragment).0 < end);
            (last - first <= MAX_OVERLAPS).then_some(())?;
            let change = Change { site: index, point: site.point, held: self.ladder.held(site), is_seen: false };
            for piece in pieces[first..last].iter_mut().filter(|_| self.flow.is_reachable(site.point)) {
                piece.changes.push(change);
            }
        }
        let variable = self.sites[history[0]].variable;
        let declared = if variable.argument() == 0 { variable.line() } else { 0 };
        for piece in &mut pieces {
            piece.reached = search.run(view, &mut piece.changes, declared, self.budget)?;
        }
        Some(pieces)
    }

    fn is_declarable(&self, piece: &Piece) -> bool {
        let held = piece.seen().fold(Held::empty(), |all, change| all | change.held);
        !piece.reached.has_gap && [Held::VALUE, Held::ADDRESS].contains(&held)
    }

    /// Whether records will not do. They do for one constant or one fixed address. Of several, a driver drops all at a
    /// join, and may swap them in vector code.
    fn needs_home(&self, piece: &Piece) -> bool {
        let location = |change: &Change| {
            let location = self.sites[change.site].plan.location()?;
            Some(location).filter(|location| location.lasts())
        };
        let mut locations = piece.seen().map(location);
        let Some(first) = locations.next() else { return false };
        let is_enough = first.is_some() && locations.all(|other| other == first);
        let is_in_slot = || piece.seen().any(|change| self.sites[change.site].plan.memory().is_some());
        !is_enough || !piece.reached.at_barriers.is_empty() || self.has_barriers() && is_in_slot()
    }

    fn new_home(&mut self, is_pinned: bool, is_stored_once: bool) -> usize {
        self.housing.homes.push(Home { is_pinned, is_stored_once });
        self.housing.homes.len() - 1
    }

    fn renew(&mut self, home: usize, barriers: impl Iterator<Item = usize>) {
        self.housing.renewals.extend(barriers.map(|barrier| (barrier, Renewal::UseHome(home))));
    }

    fn spans(&mut self, piece: &Piece, view: &View, search: &mut Search<'_, 'm>) -> Option<Vec<Span>> {
        let mut changes = piece.changes.clone();
        self.budget.spend(view.stops.len())?;
        search.run(view, &mut changes, 0, self.budget)?;
        Some(search.spans(view, &changes, self.barriers))
    }

    fn give_up(&mut self, index: usize) {
        let site = &mut self.sites[index];
        self.losses.add_at(Some(site.variable), Some(site.location), Cause::Barrier);
        site.give_up();
    }
}
