//! The variables that the search does not follow: those in memory, and those that are too many or too tangled.

use rustc_hash::FxHashMap;

use super::{Planner, Renewal};
use crate::llvm::{Function, Place};
use crate::sanitize::consumer::Consumer;
use crate::sanitize::locations::guards::{is_per_work_item, meets_barrier};
use crate::sanitize::locations::plan::{Form, Location, Plan, Store};
use crate::sanitize::locations::stops::View;

impl<'m> Planner<'_, '_, 'm> {
    /// A variable that is in memory needs no home.
    pub(super) fn keep_declared(&mut self, history: &[usize], view: Option<&View>, is_pinned: bool) {
        for &index in history {
            let site = &self.sites[index];
            let is_at_pointer = site.plan.location().is_some_and(is_at_pointer_parameter);
            if let Some(source) = is_at_pointer.then(|| self.ladder.source(site)).flatten() {
                let home = self.new_home(is_pinned, false);
                let plan = Store::plan(source, home, Form::DeclareHere);
                self.housing.ahead.push(self.sites[index].like_at(self.flow, self.flow.first_code, plan));
                self.sites[index].plan = Plan::Unseen;
                let barriers = view.into_iter().flat_map(|view| &view.barriers);
                self.renew(home, barriers.copied());
                continue;
            }
            match (site.plan.memory().filter(|_| site.plan.is_declare() && self.has_barriers()), view) {
                (Some(memory), Some(view)) if self.budget.spend(view.barriers.len() * 32).is_some() => {
                    self.housing.renewals.extend(view.barriers.iter().map(|&barrier| (barrier, Renewal::Use(memory))));
                }
                _ if matches!(site.plan, Plan::Compute(_)) || self.has_barriers() => {
                    self.house_unfollowed(&[index], is_pinned)
                }
                _ => {}
            }
        }
    }

    /// Keeps every record of a variable that the search could not follow.
    pub(super) fn house_unfollowed(&mut self, history: &[usize], is_pinned: bool) {
        if self.has_barriers() {
            return self.leave_homeless(history);
        }
        let is_pinned = is_pinned && self.ladder.consumer == Consumer::Llc;
        let mut homes = FxHashMap::default();
        for &index in history {
            let site = &self.sites[index];
            let source = self.ladder.source(site).filter(|_| !site.plan.location().is_some_and(Location::lasts));
            if let Some(source) = source {
                let key = (site.fragment, source.gives_address());
                let home = *homes.entry(key).or_insert_with(|| self.new_home(is_pinned, false));
                self.store(index, source, home, Form::Record);
            }
        }
    }

    /// In a function with barriers, keeps only the records that need no help, and only until the next barrier.
    pub(super) fn leave_homeless(&mut self, history: &[usize]) {
        for &index in history {
            let site = &self.sites[index];
            let is_unguarded = is_per_work_item(&site.plan) && !site.may_move;
            if matches!(site.plan, Plan::Compute(_))
                || is_unguarded
                || meets_barrier(site, self.flow, self.barriers, None)
            {
                self.give_up(index);
            }
        }
        self.housing.homeless.extend(history.first().map(|&index| self.sites[index].instance()));
    }
}

/// Whether it declares what a parameter points to. A driver forgets that pointer like any other value.
fn is_at_pointer_parameter(location: Location<'_>) -> bool {
    let is_in_register = |(function, index): (Function<'_>, usize)| {
        u32::try_from(index).is_ok_and(|index| !function.has_attribute(Place::Parameter(index), "byval"))
    };
    location.is_declare && location.operand.as_parameter().is_some_and(is_in_register)
}
