//! Writes nodes after the nodes that they name, without recursion, and breaks the cycles among them.
//!
//! OpenCL.DebugInfo.100 lets a composite name its members before they are written, which breaks most cycles. The
//! non-semantic sets allow no forward reference, so there a cycle goes through a *twin*: a declaration of the
//! composite, which pointers and nested scopes name while the composite itself is unfinished.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::Emitter;
use super::draft::{Draft, Operand};
use crate::llvm::{Kind, Node};
use crate::spirv::writer::{Id, Writer};

#[derive(Default)]
pub struct Graph<'m> {
    pub ids: FxHashMap<Node<'m>, Id>,
    /// The static members, which global variables name as their declarations.
    pub members: FxHashMap<Node<'m>, Id>,
    /// Nodes that were written with a twin in them. They are written again once the composite is complete.
    provisional: FxHashMap<Node<'m>, Id>,
    twins: FxHashMap<Node<'m>, Id>,
    /// The unfinished nodes, each with the number of scopes that were unfinished when it began.
    open: FxHashMap<Node<'m>, usize>,
    open_scopes: usize,
    stack: Vec<Frame<'m>>,
    /// The operands of all frames that are resolved so far.
    words: Vec<u32>,
    followers: VecDeque<Draft<'m>>,
}

impl<'m> Graph<'m> {
    pub fn is_open(&self, node: Node<'m>) -> bool {
        self.open.contains_key(&node)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Other,
    Function,
    Composite,
    Twin,
}

struct Frame<'m> {
    /// Its operands are in reverse order, and only the unresolved ones are left.
    draft: Draft<'m>,
    role: Role,
    first_word: usize,
    /// Whether whoever names it can do with a declaration.
    is_weak: bool,
    has_twin: bool,
    /// What `open` held for its node before.
    reentered: Option<usize>,
}

impl<'m> Emitter<'m, '_> {
    #[inline]
    pub(super) fn id_of(&mut self, writer: &mut Writer<'_>, node: Node<'m>) -> Id {
        match self.graph.ids.get(&node) {
            Some(&id) => id,
            None => self.complete(writer, Draft::alias(Operand::Node(node))),
        }
    }

    /// Writes a draft, with all that it names and all that must follow.
    pub(super) fn complete(&mut self, writer: &mut Writer<'_>, draft: Draft<'m>) -> Id {
        let id = self.resolve(writer, draft);
        while let Some(follower) = self.graph.followers.pop_front() {
            self.resolve(writer, follower);
        }
        id
    }

    fn resolve(&mut self, writer: &mut Writer<'_>, draft: Draft<'m>) -> Id {
        self.begin(draft, Role::Other, false);
        while let Some(frame) = self.graph.stack.last_mut() {
            // A composite holds its members by value, however it was reached.
            let is_weak = frame.is_weak && matches!(frame.role, Role::Other | Role::Twin);
            match frame.draft.operands.pop() {
                Some(Operand::Word(word)) => self.graph.words.push(word),
                Some(Operand::Nested(draft)) => self.begin(*draft, Role::Other, is_weak),
                Some(Operand::Node(node)) => self.refer(writer, node, is_weak),
                Some(Operand::Weak(node)) => self.refer(writer, node, true),
                None => self.end(writer),
            }
        }
        if !self.graph.provisional.is_empty() {
            self.graph.provisional = FxHashMap::default();
        }
        self.graph.words.pop().unwrap_or_default()
    }

    fn refer(&mut self, writer: &mut Writer<'_>, node: Node<'m>, is_weak: bool) {
        let graph = &mut self.graph;
        if let Some(&id) = graph.ids.get(&node) {
            return graph.words.push(id);
        }
        if let Some(&id) = graph.provisional.get(&node).filter(|_| is_weak) {
            return self.resolved(id, true);
        }
        let role = match node.kind() {
            Kind::Subprogram => Role::Function,
            Kind::CompositeType if crate::sanitize::composite_kind(node).is_some() => Role::Composite,
            _ => Role::Other,
        };
        let began = graph.open.get(&node).copied();
        if role == Role::Composite && self.dialect.is_non_semantic {
            match began {
                Some(_) if !is_weak => return self.retreat(writer, node),
                Some(_) => return self.twin(writer, node),
                None if is_weak && graph.open_scopes > 0 && graph.twins.contains_key(&node) => {
                    return self.twin(writer, node);
                }
                None => {}
            }
        }
        // A node comes out differently the second time only if another scope has opened since. Otherwise the
        // input has a cycle that no valid debug info has.
        if began.is_some_and(|began| role == Role::Function || began >= graph.open_scopes) {
            let id = self.cut(writer, node);
            return self.graph.words.push(id);
        }
        let draft = Draft { node: Some(node), ..self.draft(writer, node) };
        self.begin(draft, role, is_weak);
    }

    /// What stands for a node on a malformed cycle.
    fn cut(&mut self, writer: &mut Writer<'_>, node: Node<'m>) -> Id {
        let unit = self.unit.and_then(|unit| self.graph.ids.get(&unit).copied());
        let is_parent = !node.kind().is_type() || crate::sanitize::composite_kind(node).is_some();
        unit.filter(|_| is_parent).unwrap_or_else(|| self.none(writer))
    }

    /// An unfinished composite is needed by value. The last composite that was begun on speculation cannot be
    /// written yet, so its twin takes its place.
    fn retreat(&mut self, writer: &mut Writer<'_>, needed: Node<'m>) {
        let stack = &self.graph.stack;
        let mut since = stack
            .iter()
            .enumerate()
            .rev()
            .take_while(|(_, frame)| frame.role == Role::Twin || frame.draft.node != Some(needed));
        let speculation = since.find(|(_, frame)| frame.role == Role::Composite && frame.is_weak);
        let Some((depth, node)) = speculation.and_then(|(depth, frame)| Some((depth, frame.draft.node?))) else {
            return self.twin(writer, needed);
        };
        while self.graph.stack.len() > depth {
            if let Some(frame) = self.close() {
                self.graph.words.truncate(frame.first_word);
            }
        }
        self.graph.followers.push_back(Draft::alias(Operand::Node(node)));
        self.twin(writer, node);
    }

    fn twin(&mut self, writer: &mut Writer<'_>, node: Node<'m>) {
        match self.graph.twins.get(&node) {
            // Its own parent leads back to it.
            Some(0) => {
                let id = self.cut(writer, node);
                self.graph.words.push(id);
            }
            Some(&id) => self.resolved(id, true),
            None => {
                self.graph.twins.insert(node, 0);
                let draft = Draft { node: Some(node), ..self.draft_twin(writer, node) };
                self.begin(draft, Role::Twin, true);
            }
        }
    }

    fn resolved(&mut self, id: Id, has_twin: bool) {
        self.graph.words.push(id);
        if let Some(frame) = self.graph.stack.last_mut() {
            frame.has_twin |= has_twin;
        }
    }

    fn begin(&mut self, mut draft: Draft<'m>, role: Role, is_weak: bool) {
        let graph = &mut self.graph;
        draft.operands.reverse();
        graph.open_scopes += usize::from(matches!(role, Role::Function | Role::Composite));
        let reentered =
            draft.node.filter(|_| role != Role::Twin).and_then(|node| graph.open.insert(node, graph.open_scopes));
        graph.stack.push(Frame { draft, role, first_word: graph.words.len(), is_weak, has_twin: false, reentered });
    }

    fn close(&mut self) -> Option<Frame<'m>> {
        let graph = &mut self.graph;
        let frame = graph.stack.pop()?;
        graph.open_scopes -= usize::from(matches!(frame.role, Role::Function | Role::Composite));
        match (frame.draft.node, frame.role, frame.reentered) {
            (None, ..) => {}
            (Some(node), Role::Twin, _) => drop(graph.twins.remove(&node)),
            (Some(node), _, Some(began)) => drop(graph.open.insert(node, began)),
            (Some(node), _, None) => drop(graph.open.remove(&node)),
        }
        Some(frame)
    }

    fn end(&mut self, writer: &mut Writer<'_>) {
        let Some(Frame { draft, role, first_word, has_twin, .. }) = self.close() else { return };
        // It may have been written meanwhile, further up the stack.
        let written = draft.node.filter(|_| role != Role::Twin && draft.id.is_none() || role == Role::Composite);
        let written = written.and_then(|node| self.graph.ids.get(&node).copied());
        let words = &self.graph.words[first_word..];
        let id = written.unwrap_or_else(|| draft.op.map_or(words[0], |op| self.write(writer, draft.id, op, words)));
        let graph = &mut self.graph;
        graph.words.truncate(first_word);

        // Only a type without an identity of its own can be written twice.
        let can_repeat = role == Role::Other
            && draft.node.is_none_or(|node| node.kind().is_type() && node.tag() != gimli::DW_TAG_enumeration_type);
        let is_provisional = has_twin && can_repeat && written.is_none();
        match draft.node {
            Some(node) if role == Role::Twin => drop(graph.twins.insert(node, id)),
            Some(node) if is_provisional => drop(graph.provisional.insert(node, id)),
            Some(node) => drop(graph.ids.insert(node, id)),
            None => {}
        }
        if written.is_none() {
            graph.followers.extend(draft.followers);
        }
        self.resolved(id, is_provisional || role == Role::Twin);
    }
}
