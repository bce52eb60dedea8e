//! The record of what became of each location, for a report.

use rustc_hash::{FxHashMap, FxHashSet};

use super::plan::{Location, Plan};
use super::site::{Origin, Site, instance_of};
use crate::expr::Expression;
use crate::findings::report::{Outcome, Trace};
use crate::llvm::{Listed, Node, RecordKind, Value, ValueKind};

pub struct Tracer<'m> {
    /// The name of the variable whose records are spelled out.
    pub variable: Option<String>,
    pub traces: Vec<Trace<'m>>,
    /// For each record of a value in the present function: its trace, its point, and its index in the function.
    values: Vec<(usize, usize, usize)>,
}

impl<'m> Tracer<'m> {
    pub fn new(variable: Option<String>) -> Self {
        Self { variable, traces: Vec::new(), values: Vec::new() }
    }

    /// Must come before the sites are cut up and given homes.
    pub(super) fn add(&mut self, sites: &[Site<'m>], records: &[Listed<'m>]) {
        for site in sites {
            let Some(Origin { outcome, index }) = site.origin else { continue };
            let is_wanted = self.variable.as_ref().is_some_and(|name| *name == site.variable.name());
            let texts = is_wanted.then(|| Box::new([before(&records[index]), after(site, outcome)]));
            if !site.plan.is_declare() && !matches!(outcome, Outcome::GivenUp | Outcome::AlreadyGone) {
                self.values.push((self.traces.len(), site.point, index));
            }
            let Site { variable, location, fragment, .. } = *site;
            self.traces.push(Trace { variable, location, fragment, outcome, texts });
        }
    }

    /// Corrects the traces of the records that were dropped while the sites got homes.
    pub(super) fn revise(&mut self, sites: &[Site<'m>]) {
        let is_shown = |site: &Site<'m>| !matches!(site.plan, Plan::Unseen | Plan::End);
        let whole: FxHashMap<_, _> =
            sites.iter().filter_map(|site| Some(((site.point, site.origin?.index), site))).collect();
        let shown_pieces = sites.iter().filter(|site| site.origin.is_none() && is_shown(site));
        let shown_pieces: FxHashSet<_> = shown_pieces.map(|site| (site.point, site.instance())).collect();
        for (trace, point, index) in self.values.drain(..) {
            let trace = &mut self.traces[trace];
            let after;
            (trace.outcome, after) = match whole.get(&(point, index)) {
                Some(site) if is_shown(site) => continue,
                None if shown_pieces.contains(&(point, instance_of(trace.variable, trace.location))) => continue,
                Some(Site { origin: Some(Origin { outcome: Outcome::GivenUp, .. }), .. }) => {
                    (Outcome::GivenUp, "optimized out")
                }
                _ => (Outcome::Unseen, "left out, since no debugger can stop where it holds"),
            };
            trace.texts.iter_mut().for_each(|texts| texts[1] = after.into());
        }
    }
}

fn before(record: &Listed<'_>) -> String {
    spell(record.kind == RecordKind::Declare, record.operands.values().iter().copied(), record.expression)
}

fn after(site: &Site<'_>, outcome: Outcome) -> String {
    let one = |location: &Location<'_>| spell(location.is_declare, [location.operand], Some(location.expression));
    match (&site.plan, outcome) {
        (Plan::Compute(_), _) | (Plan::Keep(_) | Plan::Rewrite(_), Outcome::Computed) => {
            "in its home, after instructions that store the result there".into()
        }
        (Plan::Keep(location), _) => one(location),
        (Plan::Leave, _) => "the same".into(),
        (Plan::Rewrite(locations), _) => locations.iter().map(one).collect::<Vec<_>>().join("; "),
        (Plan::End, Outcome::GivenUp | Outcome::AlreadyGone) => "optimized out".into(),
        _ => "optimized out, and stated again once its value is defined".into(),
    }
}

fn spell<'m>(is_declare: bool, operands: impl IntoIterator<Item = Value<'m>>, expression: Option<Node<'m>>) -> String {
    let operand = |value: Value<'m>| match value.kind() {
        ValueKind::Scalar | ValueKind::Zero | ValueKind::Undefined => value.to_string(),
        _ if value.name().is_empty() => value.ty().to_string(),
        _ => format!("{} %{}", value.ty(), String::from_utf8_lossy(value.name())),
    };
    let operands: Vec<_> = operands.into_iter().map(operand).collect();
    let head = format!("{}({})", if is_declare { "declare" } else { "value" }, operands.join(", "));
    match Expression::parse(expression.map_or(&[], Node::elements)).to_string() {
        operations if operations.is_empty() => head,
        operations => format!("{head} [{operations}]"),
    }
}
