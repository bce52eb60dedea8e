//! The ways in which a home is made known to the driver.

use rustc_hash::FxHashMap;

use super::{Piece, Planner};
use crate::sanitize::locations::compute::Computation;
use crate::sanitize::locations::guards::meets_barrier;
use crate::sanitize::locations::plan::{Form, Location, Plan, Store};
use crate::sanitize::locations::reach::{Held, Search};
use crate::sanitize::locations::stops::View;

impl<'m> Planner<'_, '_, 'm> {
    pub(super) fn store(&mut self, index: usize, source: Computation<'m>, home: usize, form: Form) {
        let site = &mut self.sites[index];
        let is_true_when_optimized = site.may_move && source.folds_back_exactly();
        let record = site.plan.location().filter(|_| site.may_move);
        site.plan = Plan::Store(Box::new(Store { source, home, form, pointer: None, record, is_true_when_optimized }));
    }

    pub(super) fn declare(&mut self, piece: &Piece, is_pinned: bool) {
        let is_alone = piece.seen().count() == 1;
        let home = self.new_home(is_pinned, is_alone);
        // Any work-item's copy will do for a value that they all have.
        let operands = piece.seen().flat_map(|change| self.sites[change.site].plan.operands());
        let is_uniform = is_alone && operands.into_iter().all(|operand| self.barriers.is_uniform(operand));
        for (change, number) in piece.seen().zip(0..) {
            let form = match number {
                0 if is_alone => Form::DeclareHere,
                0 => Form::DeclareAtEntry,
                _ => Form::Declared,
            };
            if let Some(source) = self.ladder.source(&self.sites[change.site]) {
                self.store(change.site, source, home, form);
            }
        }
        let crossed =
            piece.reached.at_barriers.iter().filter(|(_, held)| !is_uniform && !Held::NOTHING.contains(*held));
        self.renew(home, crossed.map(|&(barrier, _)| barrier));
    }

    /// Declares a pointer to the piece, which is null wherever it has no value.
    pub(super) fn declare_through_pointer(&mut self, piece: &Piece, is_pinned: bool) {
        let Some(model) = piece.seen().next().map(|change| change.site) else { return };
        let Some(null) = self.ladder.no_address() else { return };
        let (home, pointer) = (self.new_home(is_pinned, false), self.new_home(is_pinned, false));
        self.renew(pointer, piece.reached.at_barriers.iter().map(|&(barrier, _)| barrier));
        let null = |form| Store::plan(Computation::copy_of(null, true), pointer, form);
        let (first, end) = (null(Form::DeclareHere), null(Form::Declared));
        let ends = self.needed_ends(piece).map(|site| (self.sites[site].point, end.clone()));
        for (point, plan) in [(self.flow.first_code, first)].into_iter().chain(ends).collect::<Vec<_>>() {
            self.housing.ahead.push(self.sites[model].like_at(self.flow, point, plan));
        }
        for change in piece.seen() {
            match self.ladder.source(&self.sites[change.site]) {
                Some(source) if source.gives_address() => self.store(change.site, source, pointer, Form::Declared),
                Some(source) => self.store(change.site, source, home, Form::Declared),
                None => self.sites[change.site].plan = end.clone(),
            }
            if let Plan::Store(store) = &mut self.sites[change.site].plan {
                store.pointer = Some(pointer).filter(|_| store.home == home);
            }
        }
    }

    pub(super) fn record(&mut self, piece: &Piece, is_pinned: bool) {
        let mut homes = FxHashMap::default();
        for change in piece.seen() {
            let site = &self.sites[change.site];
            let is_in_place = change.held == Held::ADDRESS && site.plan.location().is_some_and(Location::lasts);
            if let Some(source) = self.ladder.source(site).filter(|_| !is_in_place) {
                let home = *homes.entry(change.held).or_insert_with(|| self.new_home(is_pinned, false));
                self.store(change.site, source, home, Form::Record);
            }
        }
    }

    /// Describes a piece span by span. A volatile store would keep nothing here, since no record names the home.
    pub(super) fn hold(&mut self, piece: &Piece, view: &View, search: &mut Search<'_, 'm>) {
        let Some(model) = piece.seen().next().map(|change| change.site) else { return };
        let Some(mut spans) = self.spans(piece, view, search) else {
            return self.leave_homeless(&piece.seen().map(|change| change.site).collect::<Vec<_>>());
        };
        spans.retain(|span| [Held::VALUE, Held::ADDRESS].contains(&span.held));
        let mut homes = FxHashMap::default();
        for change in piece.seen() {
            let site = &mut self.sites[change.site];
            let is_shared = meets_barrier(site, self.flow, self.barriers, None);
            site.may_move &= !is_shared;
            match self.ladder.source(site) {
                Some(source) => {
                    let home = *homes.entry(change.held).or_insert_with(|| self.new_home(false, false));
                    self.store(change.site, source, home, Form::Held);
                }
                None if is_shared => self.give_up(change.site),
                None => {}
            }
        }
        let mut add = |point, plan| self.housing.ahead.push(self.sites[model].like_at(self.flow, point, plan));
        for &(barrier, _) in piece.reached.at_barriers.iter().filter(|(_, held)| *held != Held::FRESH) {
            if spans.binary_search_by_key(&(barrier + 1), |span| span.points.start).is_err() {
                add(barrier + 1, Plan::End);
            }
        }
        for (span, &home) in spans.iter().filter_map(|span| Some((span, homes.get(&span.held)?))) {
            if span.site.is_none() {
                add(span.points.start, Plan::Resume { home, holds_address: span.held == Held::ADDRESS });
            }
            add(span.points.end, Plan::Hold { home });
        }
    }
}
