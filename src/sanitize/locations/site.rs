//! The places where a variable's location changes.

use super::flow::Flow;
use super::plan::Plan;
use crate::expr::Fragment;
use crate::findings::report::Outcome;
use crate::llvm::{Dominators, Instruction, Link, Node, RecordFields, Value};

/// A variable in one inlined copy of its function.
pub type Instance<'m> = (Node<'m>, Option<Node<'m>>);

pub fn instance_of<'m>(variable: Node<'m>, location: Node<'m>) -> Instance<'m> {
    (variable, location.link(Link::InlinedAt))
}

/// A record of the input.
#[derive(Clone, Copy)]
pub struct Origin {
    /// Its place among the records before its instruction.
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

    pub fn record(&self) -> Option<RecordFields<'m>> {
        self.before.records().nth(self.origin?.index)
    }
}

pub fn is_defined<'m>(dominators: &Dominators<'m>, value: Value<'m>, before: Instruction<'m>) -> bool {
    value.as_instruction().is_none_or(|definition| dominators.is_available(definition, before))
}

/// Adds sites ahead of those at their points, and others behind them.
pub fn insert<'m>(sites: &mut Vec<Site<'m>>, mut ahead: Vec<Site<'m>>, mut behind: Vec<Site<'m>>) {
    if !ahead.is_empty() || !behind.is_empty() {
        ahead.append(sites);
        ahead.append(&mut behind);
        ahead.sort_by_key(|site| site.point);
        *sites = ahead;
    }
}
