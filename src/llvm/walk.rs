//! Finds all of a module's debug nodes. It assumes nothing that the verifier checks.

use rustc_hash::FxHashSet;

use super::{Function, Global, Kind, Link, Module, Node};

#[derive(Default)]
struct Walk<'m> {
    nodes: Vec<Node<'m>>,
    seen: FxHashSet<Node<'m>>,
    places: FxHashSet<[Option<Node<'m>>; 2]>,
    /// Neighbours mostly share these, which spares a lookup.
    last_location: Option<Node<'m>>,
    last_place: [Option<Node<'m>>; 2],
}

impl<'m> Walk<'m> {
    fn add(&mut self, node: Node<'m>) {
        let is_leaf = |kind| matches!(kind, Kind::String | Kind::Value | Kind::ArgList);
        if !is_leaf(node.kind()) && self.seen.insert(node) {
            self.nodes.push(node);
        }
    }

    fn add_location(&mut self, location: Option<Node<'m>>) {
        let Some(location) = location.filter(|_| location != self.last_location) else { return };
        self.last_location = Some(location);
        let place = [location.scope(), location.link(Link::InlinedAt)];
        if std::mem::replace(&mut self.last_place, place) != place && self.places.insert(place) {
            self.add(location);
        }
    }
}

impl<'m> Module<'m> {
    /// Every debug node that the module leads to. Of the code's locations that differ only in line and column, it
    /// gives one.
    pub fn debug_nodes(self) -> Vec<Node<'m>> {
        let mut walk = Walk::default();
        let symbols = self.functions().map(Function::value).chain(self.variables().map(Global::value));
        let attached = symbols.flat_map(|symbol| symbol.attachments("dbg"));
        self.named_metadata("llvm.dbg.cu").chain(attached).for_each(|node| walk.add(node));
        for block in self.functions().flat_map(Function::blocks) {
            for instruction in block.instructions() {
                for fields in instruction.records() {
                    walk.add_location(fields.location);
                    [fields.subject, fields.expression, fields.address_expression]
                        .into_iter()
                        .flatten()
                        .for_each(|node| walk.add(node));
                }
                walk.add_location(instruction.location());
            }
            block.loop_hints().into_iter().for_each(|hints| walk.add(hints));
        }
        let mut next = 0;
        while let Some(&node) = walk.nodes.get(next) {
            node.children().for_each(|child| walk.add(child));
            next += 1;
        }
        walk.nodes
    }
}
