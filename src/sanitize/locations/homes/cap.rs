//! Keeps gdb from reading the unknown end of a variable as 0.

use super::{Piece, Planner};
use crate::expr::Fragment;
use crate::sanitize::locations::compute::Computation;
use crate::sanitize::locations::plan::{Form, Plan, Store};
use crate::sanitize::locations::reach::Search;
use crate::sanitize::locations::stops::View;

impl<'m> Planner<'_, '_, 'm> {
    /// Describes the variable's very last bit wherever some of it is known and its end is not.
    ///
    /// LLVM's DWARF stops at the last known piece, and gdb reads what follows as 0. With the *cap*, what lies between is
    /// optimized out, and so is the member that the cap is one bit of. `declared` tells whether its homes are pinned.
    pub(super) fn cap(
        &mut self,
        pieces: &[Piece],
        view: &View,
        search: &mut Search<'_, 'm>,
        declared: Option<bool>,
    ) -> Option<()> {
        let (last, model) = pieces.last().and_then(|last| Some((last, last.seen().next()?.site)))?;
        let (end, offset) = (last.fragment?.end(), self.ladder.types.last_bit(self.sites[model].variable)?);
        let (fragment, reaches_end) = (Some(Fragment { offset, bits: 1 }), end > offset);
        let location = self.ladder.zero(fragment);
        if let Some(is_pinned) = declared {
            (!reaches_end).then_some(())?;
            let (home, source) = (self.new_home(is_pinned, false), Computation::copy_of(location.operand, false));
            let plan = Store::plan(source, home, Form::DeclareAtEntry);
            self.housing.behind.push(self.sites[model].like(fragment, plan));
            self.renew(home, view.barriers.iter().copied());
            return Some(());
        }
        let (mut points, others) = (Vec::new(), &pieces[..pieces.len() - usize::from(reaches_end)]);
        let mut gaps = if reaches_end && !others.is_empty() { self.spans(last, view, search)? } else { Vec::new() };
        gaps.retain(|span| !span.held.is_located());
        for piece in others.iter().take_while(|_| !reaches_end || !gaps.is_empty()) {
            for span in self.spans(piece, view, search)?.into_iter().filter(|span| span.held.is_located()) {
                let later = &gaps[gaps.partition_point(|gap| gap.points.end <= span.points.start)..];
                points.extend(later.iter().map(|gap| gap.points.start).take_while(|&start| start < span.points.end));
                points.extend((!reaches_end && self.has_barriers()).then_some(span.points.start));
            }
            points.extend(piece.seen().map(|change| change.point).filter(|_| !reaches_end));
        }
        points.sort_unstable();
        points.dedup();
        let model = self.sites[model].like(fragment, Plan::End);
        self.housing
            .behind
            .extend(points.into_iter().map(|point| model.like_at(self.flow, point, Plan::Keep(location))));
        Some(())
    }
}
