//! Cuts sites up, so that each is about one piece of its variable and names only what is defined.

use rustc_hash::FxHashSet;

use super::compute::Computation;
use super::lanes::{LaneSet, UndefinedLanes, lane_count};
use super::plan::Plan;
use super::site::Site;
use crate::expr::{Expression, Fragment};
use crate::findings::report::Outcome;
use crate::findings::{Cause, Losses};
use crate::llvm::{Instruction, Module, Opcode, TypeKind, Value};
use crate::sanitize::constants::is_native_type;
use crate::sanitize::types::Types;

/// Gives each location of a rewritten record a site of its own.
pub fn part_rewritten(sites: &mut Vec<Site<'_>>) {
    if !sites.iter().any(|site| matches!(site.plan, Plan::Rewrite(_))) {
        return;
    }
    for site in std::mem::take(sites) {
        let Plan::Rewrite(locations) = &site.plan else {
            sites.push(site);
            continue;
        };
        let fragments: Vec<_> =
            locations.iter().map(|at| Expression::parse(at.expression.elements()).fragment).collect();
        // A value that is narrower than the variable ends the rest.
        let stated: u64 = fragments.iter().flatten().map(|fragment| fragment.bits).sum();
        if fragments != [site.fragment] && site.fragment.is_none_or(|whole| stated < whole.bits) {
            sites.push(site.like(site.fragment, Plan::End));
        }
        sites.extend(locations.iter().zip(fragments).map(|(&at, fragment)| site.like(fragment, Plan::Keep(at))));
    }
}

/// The vectors of one function that have lanes without a value, and the variables that they describe.
pub struct Lanes<'m> {
    undefined: UndefinedLanes<'m>,
    /// Those with a vector that is undefined only in part.
    variables: FxHashSet<super::site::Instance<'m>>,
}

impl<'m> Lanes<'m> {
    /// Gives up each site that names nothing but undefined lanes, or any if `may_compute` is false.
    pub fn screen(
        sites: &mut [Site<'m>],
        instructions: &[Instruction<'m>],
        may_compute: bool,
        types: &mut Types<'m>,
        losses: &mut Losses<'m>,
    ) -> Option<Self> {
        let is_from_vector = |value: Value<'m>| {
            let source =
                value.as_instruction().filter(|at| matches!(at.opcode(), Opcode::ExtractElement | Opcode::BitCast));
            lane_count(value.ty()) > 1 || source.is_some_and(|at| lane_count(at.operand(0).ty()) > 1)
        };
        sites.iter().any(|site| site.plan.operands().into_iter().any(is_from_vector)).then_some(())?;
        let mut lanes = Self { undefined: UndefinedLanes::new(instructions), variables: FxHashSet::default() };
        for site in sites {
            let Some(value) = site.plan.operands().into_iter().find(|&value| lanes.undefined.of(value) != 0) else {
                continue;
            };
            // A vector of three lanes may be held in four.
            let shown = types.layout_of_variable(site.variable).lanes.filter(|_| site.fragment.is_none());
            let count = lane_count(value.ty());
            let all = LaneSet::MAX >> (LaneSet::BITS - if count == 4 && shown == Some(3) { 3 } else { count });
            let undefined = lanes.undefined.of(value) & all;
            if undefined == 0 {
                continue;
            }
            losses.add_at(Some(site.variable), Some(site.location), Cause::UndefinedLanes);
            if may_compute && undefined != all && vector_of(site).is_some() {
                lanes.variables.insert(site.instance());
                site.settle(Outcome::Computed);
            } else {
                site.give_up();
            }
        }
        Some(lanes)
    }

    /// Adds the variables that may have to be shown from registers, and whose vectors fill none.
    pub fn add_odd_vectors(&mut self, module: Module<'m>, sites: &[Site<'m>]) {
        let ends = sites.iter().filter(|site| matches!(site.plan, Plan::End));
        let ended: FxHashSet<_> = ends.map(Site::instance).collect();
        let is_odd = |site: &&Site<'m>| vector_of(site).is_some_and(|vector| module.bits_of(vector.ty()) != 128);
        self.variables
            .extend(sites.iter().filter(is_odd).map(Site::instance).filter(|variable| ended.contains(variable)));
    }

    /// Describes those variables lane by lane, in all their sites, so that each lane has one home.
    pub fn part(&self, module: Module<'m>, sites: &mut Vec<Site<'m>>) {
        if self.variables.is_empty() {
            return;
        }
        for site in std::mem::take(sites) {
            let Some((vector, bits)) =
                vector_of(&site).filter(|_| self.variables.contains(&site.instance())).and_then(|vector| match vector
                    .ty()
                    .kind()
                {
                    TypeKind::Vector(lane, _) => Some((vector, module.bits_of(lane))),
                    _ => None,
                })
            else {
                sites.push(site);
                continue;
            };
            let (start, undefined) = (site.fragment.map_or(0, |whole| whole.offset), self.undefined.of(vector));
            for lane in 0..lane_count(vector.ty()) {
                let fragment = Fragment { offset: start + u64::from(lane) * bits, bits };
                let plan = match undefined >> lane & 1 {
                    0 => Plan::Compute(Computation::lane_of(vector, lane)),
                    _ => Plan::End,
                };
                if site.bits.is_some_and(|whole| fragment.end() <= start + whole && bits < whole) {
                    sites.push(site.like(Some(fragment), plan));
                }
            }
        }
    }
}

/// The vector that a site names as it is.
fn vector_of<'m>(site: &Site<'m>) -> Option<Value<'m>> {
    let location = site.plan.location().filter(|at| Expression::parse(at.expression.elements()).is_plain())?;
    let ty = location.operand.ty();
    (lane_count(ty) > 1 && is_native_type(ty)).then_some(location.operand)
}
