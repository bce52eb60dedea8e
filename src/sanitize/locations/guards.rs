//! Gives up the records that a CPU driver would turn into a wrong value, where no home can stand in for them.

use super::flow::Flow;
use super::plan::Plan;
use super::site::Site;
use super::stops::Stops;
use super::synchronization::Barriers;
use crate::findings::{Cause, Losses};
use crate::llvm::{Value, ValueKind};

/// Whether a value record names something that a register holds, or a slot that work-items may share.
pub fn is_per_work_item(plan: &Plan<'_>) -> bool {
    let differs = |operand: Value<'_>| matches!(operand.kind(), ValueKind::Instruction(_) | ValueKind::Argument);
    !plan.is_declare() && plan.operands().into_iter().any(differs)
}

/// Lets no record name a register in a frame that has others above it.
pub fn mind_callees<'m>(sites: &mut [Site<'m>], stops: Option<&Stops<'m>>) {
    let Some(stops) = stops.filter(|stops| stops.has_frames_above()) else { return };
    for site in sites.iter_mut().filter(|site| is_per_work_item(&site.plan) && site.plan.memory().is_none()) {
        site.may_move &= stops.view(site).is_none_or(|view| !view.has_frames_above);
    }
}

/// Whether, for a barrier's sake, the site needs more than its record.
pub fn meets_barrier<'m>(site: &Site<'m>, flow: &Flow<'m>, barriers: &Barriers<'m>, stops: Option<&Stops<'m>>) -> bool {
    match site.plan.memory() {
        _ if barriers.points.is_empty() => false,
        Some(_) if site.plan.is_declare() => {
            stops.and_then(|stops| stops.view(site)).is_none_or(|view| !view.barriers.is_empty())
        }
        Some(_) => true,
        None if site.plan.is_declare() => false,
        None => site.plan.operands().into_iter().any(|operand| barriers.may_lie_between(flow, operand, site.point)),
    }
}

/// For when no instruction may be added.
pub fn give_up_unguarded<'m>(
    sites: &mut [Site<'m>],
    flow: &Flow<'m>,
    barriers: &Barriers<'m>,
    stops: Option<&Stops<'m>>,
    losses: &mut Losses<'m>,
) {
    for site in sites.iter_mut().filter(|site| is_per_work_item(&site.plan) || site.plan.is_declare()) {
        let is_barrier = meets_barrier(site, flow, barriers, stops);
        if is_barrier || !site.may_move {
            losses.add_at(Some(site.variable), Some(site.location), Cause::Unguarded { is_barrier });
            site.give_up();
        }
    }
}
