//! Has LLVM's verifier judge a module, once that is safe.
//!
//! The verifier follows chains of scopes, inlined calls and base types on trust, from each of their nodes to their end.
//! It hangs on one that is circular, crashes on one that leads to the wrong kind of node, and takes quadratic time over
//! a long one.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::locations::{Detached, is_tidy};
use crate::Error;
use crate::expr::Expression;
use crate::findings::{Cause, Losses};
use crate::llvm::{Kind, Lazy, Link, Module, Node, NodeWalk, Verdict};

/// In a longer chain of scopes or calls, each node at this interval leads straight to the end while the verifier runs.
const SHORTCUT_INTERVAL: usize = 256;

/// The proof that a module's code is valid, and that every chain in its debug info ends.
pub struct Verified<'m> {
    pub module: Module<'m>,
    /// What is wrong with the debug info.
    pub(super) flaw: Option<Cause>,
    /// As [`Module::debug_nodes`] gave them.
    pub(super) nodes: Vec<Node<'m>>,
}

/// Refuses invalid code. Debug info whose scopes cannot be followed is stripped.
pub fn verify(module: Module<'_>) -> Result<Verified<'_>, Error> {
    let (mut nodes, mut chains) = (module.debug_nodes(), Chains::default());
    if let Err(fault) = nodes.iter().try_for_each(|&node| chains.follow(node)) {
        module.strip_debug_info();
        (nodes, chains) = (Vec::new(), Chains { flaw: Some(Cause::Stripped(fault.into())), ..Chains::default() });
    }
    let shortcuts = chains.shortcuts();
    shortcuts.iter().for_each(|step| step.node.replace_operand(step.next, Some(step.last)));
    let verdict = module.verify();
    shortcuts.iter().for_each(|step| step.node.replace_operand(step.last, Some(step.next)));
    let complaint = match verdict {
        Verdict::Valid => None,
        Verdict::BrokenDebugInfo(complaint) => Some(Cause::BrokenModule(complaint)),
        Verdict::BrokenCode(complaint) => return Err(Error::InvalidCode(complaint)),
    };
    Ok(Verified { module, flaw: chains.flaw.or(complaint), nodes })
}

/// Reads and verifies one function at a time, and frees its records while they are in the cache. They are most of a large
/// module's memory. Gives up on anything that [`verify`] would refuse, repair or shorten.
pub fn verify_piecemeal<'m>(lazy: &mut Lazy<'m>) -> Option<(Verified<'m>, Detached<'m>)> {
    let (module, mut chains, mut detached) = (lazy.module(), Chains::default(), Detached::default());
    let (mut walk, mut subprograms) = (NodeWalk::new(module), FxHashSet::default());
    for declaration in module.functions().filter(|function| function.global().is_declaration()) {
        walk.add_function(declaration);
    }
    chains.follow_flawless(&walk.nodes)?;
    matches!(module.verify(), Verdict::Valid).then_some(())?;
    for function in module.definitions() {
        lazy.read(function)?;
        chains.follow_flawless(walk.add_function(function))?;
        // The two rules that the verifier holds only a whole module to are this one, and that units are listed.
        let is_own = function.subprogram().is_none_or(|subprogram| subprograms.insert(subprogram));
        (is_own && function.is_flawless()).then_some(())?;
        let records = lazy.detach_records(function, |records| is_tidy(function, records));
        detached.extend(records.map(|records| (function, records)));
    }
    let units: FxHashSet<_> = module.units().collect();
    let is_listed = |node: &Node<'m>| node.kind() != Kind::Unit || units.contains(node);
    walk.nodes.iter().all(is_listed).then_some((Verified { module, flaw: None, nodes: walk.nodes }, detached))
}

/// The pre-pass's last resort, where its repairs do not satisfy LLVM's verifier.
pub fn strip_if_broken<'m>(module: Module<'m>, losses: &mut Losses<'m>) -> Result<(), Error> {
    if let Some(Cause::BrokenModule(complaint) | Cause::Stripped(complaint)) = verify(module)?.flaw {
        losses.supersede(Cause::Stripped(complaint));
        module.strip_debug_info();
    }
    Ok(())
}

/// A node that leads to another.
#[derive(Clone, Copy)]
struct Step<'m> {
    node: Node<'m>,
    next: Node<'m>,
    /// The end of its chain, and the number of steps to there.
    last: Node<'m>,
    distance: usize,
}

impl Step<'_> {
    fn is_shortcut(&self) -> bool {
        self.distance.is_multiple_of(SHORTCUT_INTERVAL) && !self.node.kind().is_type()
    }
}

#[derive(Default)]
struct Chains<'m> {
    steps: Vec<Step<'m>>,
    index_of: FxHashMap<Node<'m>, usize>,
    flaw: Option<Cause>,
}

impl<'m> Chains<'m> {
    /// Cuts a circle of types. Fails on a faulty chain of scopes or calls.
    fn follow(&mut self, mut node: Node<'m>) -> Result<(), &'static str> {
        let start = self.steps.len();
        let (last, distance) = loop {
            let Some(next) = next_in_chain(node)? else { break (node, 0) };
            match self.index_of.entry(node) {
                Entry::Vacant(entry) => drop(entry.insert(self.steps.len())),
                Entry::Occupied(entry) if *entry.get() < start => {
                    let known = self.steps[*entry.get()];
                    break (known.last, known.distance);
                }
                Entry::Occupied(_) if node.kind() == Kind::DerivedType => {
                    node.replace_link(Link::Type, None);
                    self.flaw = Some(Cause::BrokenModule("a type is its own base".into()));
                    break (node, 0);
                }
                Entry::Occupied(_) => return Err("a scope or an inlined call lies in itself"),
            }
            self.steps.push(Step { node, next, last: next, distance: 1 });
            node = next;
        };
        for (step, distance) in self.steps[start..].iter_mut().rev().zip(distance + 1..) {
            (step.last, step.distance) = (last, distance);
        }
        Ok(())
    }

    fn follow_flawless(&mut self, nodes: &[Node<'m>]) -> Option<()> {
        let start = self.steps.len();
        nodes.iter().try_for_each(|&node| self.follow(node)).ok()?;
        (self.flaw.is_none() && !self.steps[start..].iter().any(Step::is_shortcut)).then_some(())
    }

    fn shortcuts(&self) -> Vec<Step<'m>> {
        self.steps.iter().copied().filter(Step::is_shortcut).collect()
    }
}

/// Fails on a node that the verifier cannot safely read.
fn next_in_chain(node: Node<'_>) -> Result<Option<Node<'_>>, &'static str> {
    let is_in_function = |node: Node<'_>| node.scope().is_some_and(|scope| scope.kind().is_local_scope());
    match node.kind() {
        Kind::Block | Kind::BlockFile if !is_in_function(node) => Err("a block lies in no function"),
        Kind::Block | Kind::BlockFile => Ok(node.scope()),
        Kind::Location => match node.link(Link::InlinedAt) {
            Some(call) if call.kind() != Kind::Location || !is_in_function(call) => {
                Err("an inlined call lies in no function")
            }
            call => Ok(call),
        },
        Kind::GlobalVariableExpression if node.link_of_kind(Link::Variable, Kind::GlobalVariable).is_none() => {
            Err("a global's location names no variable")
        }
        Kind::Expression if Expression::overruns(node.elements()) => Err("an expression is cut short"),
        Kind::DerivedType => Ok(node.link(Link::Type)),
        _ => Ok(None),
    }
}
