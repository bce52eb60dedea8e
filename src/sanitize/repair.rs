//! Takes the untrustworthy parts out of debug info that LLVM's verifier rejects.
//!
//! Afterwards each location and record belongs to its function. Faults inside types and expressions are left to the
//! stages that read them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::verification::Verified;
use crate::findings::{Cause, Losses};
use crate::llvm::{Function, Kind, Link, Module, Node, RecordKind};

/// A module in which each location and record belongs to its function.
pub struct Sound<'m> {
    pub module: Module<'m>,
    /// The debug nodes of the input.
    pub nodes: Vec<Node<'m>>,
    /// The functions and blocks that lie in no definition. `None` if LLVM's verifier found no fault.
    unsound_scopes: Option<FxHashSet<Node<'m>>>,
}

impl<'m> Sound<'m> {
    pub fn is_verified(&self) -> bool {
        self.unsound_scopes.is_none()
    }

    /// Whether a node is a function's definition, or a block inside one.
    pub fn is_sound_scope(&self, scope: Node<'m>) -> bool {
        match &self.unsound_scopes {
            Some(unsound) => scope.kind().is_local_scope() && !unsound.contains(&scope),
            None => scope.kind() != Kind::Subprogram || scope.is_definition(),
        }
    }
}

/// Repairs the debug info, if it has a flaw.
pub fn repair<'m>(Verified { module, flaw, nodes }: Verified<'m>, losses: &mut Losses<'m>) -> Sound<'m> {
    let unsound_scopes = flaw.map(|flaw| {
        losses.add_at(None, None, flaw);
        let mut owners = repair_functions(module, losses);
        nodes.iter().copied().filter(|&node| node.kind().is_local_scope() && owners.of_scope(node).is_none()).collect()
    });
    Sound { module, nodes, unsound_scopes }
}

fn repair_functions<'m>(module: Module<'m>, losses: &mut Losses<'m>) -> Owners<'m> {
    let mut owners = Owners::default();
    let mut taken = FxHashSet::default();
    for function in module.definitions() {
        let subprogram = function.subprogram().filter(|&subprogram| is_sound(subprogram) && taken.insert(subprogram));
        if subprogram.is_none() && function.value().attachment("dbg").is_some() {
            losses.add_at(
                function.subprogram(),
                None,
                Cause::Broken("it is no definition of its own in a compile unit"),
            );
            function.value().remove_attachment("dbg");
        }
        repair_locations(module, function, subprogram, &mut owners);
        repair_records(module, function, subprogram, &mut owners, losses);
    }
    owners
}

fn is_sound(subprogram: Node<'_>) -> bool {
    subprogram.is_definition() && subprogram.link_of_kind(Link::Unit, Kind::Unit).is_some()
}

fn repair_locations<'m>(
    module: Module<'m>,
    function: Function<'m>,
    subprogram: Option<Node<'m>>,
    owners: &mut Owners<'m>,
) {
    for instruction in function.instructions() {
        if subprogram.is_none()
            || instruction.location().and_then(|location| owners.of_location(location)) != subprogram
        {
            // A call needs a location for the sake of inlining.
            instruction.set_location(
                subprogram.filter(|_| instruction.callee().is_some()).map(|scope| module.line_zero(scope)),
            );
        }
    }
}

fn repair_records<'m>(
    module: Module<'m>,
    function: Function<'m>,
    subprogram: Option<Node<'m>>,
    owners: &mut Owners<'m>,
    losses: &mut Losses<'m>,
) {
    // Dropping one record would leave its variable's previous value in force, so all of them go.
    let mut distrusted = FxHashSet::default();
    for instruction in function.instructions() {
        for record in instruction.take_records() {
            let fields = record.fields();
            let kind = if fields.kind == RecordKind::Label { Kind::Label } else { Kind::LocalVariable };
            let subject = fields.subject.filter(|subject| subject.kind() == kind);
            let scope = subject.and_then(Node::scope);
            let home = scope.and_then(|scope| owners.of_scope(scope)).filter(|_| subprogram.is_some());
            let is_in_place = fields.location.is_some_and(|location| {
                owners.of_location(location) == subprogram
                    && location.scope().and_then(|scope| owners.of_scope(scope)) == home
            });
            match scope {
                _ if home.is_some() && is_in_place => {}
                Some(scope) if home.is_some() && home == subprogram => record.set_location(module.line_zero(scope)),
                _ => {
                    losses.add_at(subject, None, Cause::Broken("its record does not belong to the function"));
                    distrusted.insert(fields.subject);
                }
            }
            record.put_before(instruction);
        }
    }
    for instruction in function.instructions() {
        instruction.retain_records(|record| !distrusted.contains(&record.fields().subject));
    }
}

/// The subprogram that a chain of scopes or inlined calls ends in, or `None` if the chain is broken or circular.
#[derive(Default)]
struct Owners<'m>(FxHashMap<Node<'m>, Option<Node<'m>>>);

impl<'m> Owners<'m> {
    /// Follows `step` from `start` to the first `Break`, and remembers the answer for each node on the way.
    fn follow(&mut self, start: Node<'m>, step: impl Fn(&mut Self, Node<'m>) -> Step<'m>) -> Option<Node<'m>> {
        let (mut path, mut node) = (Vec::new(), start);
        let owner = loop {
            if let Some(&known) = self.0.get(&node) {
                break known;
            }
            self.0.insert(node, None);
            path.push(node);
            match step(self, node) {
                Step::Continue(next) => node = next,
                Step::Break(owner) => break owner,
            }
        };
        self.0.extend(path.into_iter().map(|node| (node, owner)));
        owner
    }

    fn of_scope(&mut self, scope: Node<'m>) -> Option<Node<'m>> {
        scope.kind().is_local_scope().then_some(())?;
        self.follow(scope, |_, node| match node.scope().filter(|parent| parent.kind().is_local_scope()) {
            _ if node.kind() == Kind::Subprogram => Step::Break(is_sound(node).then_some(node)),
            Some(parent) => Step::Continue(parent),
            None => Step::Break(None),
        })
    }

    fn of_location(&mut self, location: Node<'m>) -> Option<Node<'m>> {
        (location.kind() == Kind::Location).then_some(())?;
        self.follow(location, |owners, node| {
            match (node.scope().and_then(|scope| owners.of_scope(scope)), node.link(Link::InlinedAt)) {
                (Some(_), Some(call)) if call.kind() == Kind::Location => Step::Continue(call),
                (owner, None) => Step::Break(owner),
                _ => Step::Break(None),
            }
        })
    }
}

type Step<'m> = std::ops::ControlFlow<Option<Node<'m>>, Node<'m>>;
