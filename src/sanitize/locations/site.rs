//! The places where a variable's location changes.

use rustc_hash::FxHashMap;

use super::flow::Flow;
use super::plan::Plan;
use crate::expr::Fragment;
use crate::findings::report::Outcome;
use crate::llvm::{Dominators, Instruction, Node, Value};
use crate::sanitize::types::{Layout, Types};

/// A variable in one inlined copy of its function.
pub type Instance<'m> = (Node<'m>, Option<Node<'m>>);

pub fn instance_of<'m>(variable: Node<'m>, location: Node<'m>) -> Instance<'m> {
    (variable, location.spot().call)
}

/// A record of the input.
#[derive(Clone, Copy)]
pub struct Origin {
    /// Its place among the function's records.
    pub index: usize,
    pub outcome: Outcome,
}

pub struct Site<'m> {
    /// `None` if the sanitizer added the site.
    pub origin: Option<Origin>,
    /// The instruction that follows, and its number in the function.
    pub before: Instruction<'m>,
    pub point: usize,
    pub variable: Node<'m>,
    pub location: Node<'m>,
    /// The number of its [`Instance`] in the function, from 0.
    pub number: usize,
    /// As in the variable's layout.
    pub is_handle: bool,
    pub fragment: Option<Fragment>,
    /// The size of that fragment, or of the variable.
    pub bits: Option<u64>,
    pub plan: Plan<'m>,
    /// Whether a record of its value stays true if a driver moves it up to the value's definition.
    pub may_move: bool,
}

impl<'m> Site<'m> {
    pub fn instance(&self) -> Instance<'m> {
        instance_of(self.variable, self.location)
    }

    /// Says what becomes of its record.
    pub fn settle(&mut self, outcome: Outcome) {
        self.origin.iter_mut().for_each(|origin| origin.outcome = outcome);
    }

    pub fn give_up(&mut self) {
        self.plan = Plan::End;
        self.settle(Outcome::GivenUp);
    }

    /// A new site in the same place.
    pub fn like(&self, fragment: Option<Fragment>, plan: Plan<'m>) -> Self {
        let bits = fragment.map(|fragment| fragment.bits).or(self.bits);
        Self { origin: None, fragment, bits, plan, ..*self }
    }

    /// A new site for the same piece.
    pub fn like_at(&self, flow: &Flow<'m>, point: usize, plan: Plan<'m>) -> Self {
        Self { before: flow.instructions[point], point, ..self.like(self.fragment, plan) }
    }
}

pub fn is_defined<'m>(dominators: &Dominators<'m>, value: Value<'m>, before: Instruction<'m>) -> bool {
    value.as_instruction().is_none_or(|definition| dominators.is_available(definition, before))
}

/// The instances of one function, by their numbers.
#[derive(Default)]
pub struct Instances<'m> {
    numbers: FxHashMap<Instance<'m>, usize>,
    layouts: Vec<Layout>,
}

impl<'m> Instances<'m> {
    pub fn number(&mut self, instance: Instance<'m>, types: &mut Types<'m>) -> (usize, Layout) {
        let number = *self.numbers.entry(instance).or_insert_with(|| {
            self.layouts.push(types.layout_of_variable(instance.0));
            self.layouts.len() - 1
        });
        (number, self.layouts[number])
    }
}

/// The indices of the sites, by their instances and then in order.
pub fn by_instance(sites: &[Site<'_>]) -> Vec<usize> {
    let mut starts = vec![0; sites.iter().map(|site| site.number + 1).max().unwrap_or(0)];
    sites.iter().for_each(|site| starts[site.number] += 1);
    let mut total = 0;
    for start in &mut starts {
        (*start, total) = (total, total + *start);
    }
    let mut order = vec![0; sites.len()];
    for (index, site) in sites.iter().enumerate() {
        order[starts[site.number]] = index;
        starts[site.number] += 1;
    }
    order
}

/// Adds sites ahead of those at their points, and others behind them. Those that no stop can see are left out.
pub fn insert<'m>(sites: &mut Vec<Site<'m>>, mut ahead: Vec<Site<'m>>, mut behind: Vec<Site<'m>>) {
    sites.retain(|site| !matches!(site.plan, Plan::Unseen));
    if !ahead.is_empty() || !behind.is_empty() {
        ahead.reserve_exact(sites.len() + behind.len());
        ahead.append(sites);
        ahead.append(&mut behind);
        ahead.sort_by_cached_key(|site| site.point);
        *sites = ahead;
    }
}
