//! Finds all of a module's debug nodes. It assumes nothing that the verifier checks.

use rustc_hash::FxHashSet;

use super::{Function, Kind, Module, Node, Spot};

/// Every debug node that a module leads to, as far as its functions have been added. Of the code's locations that
/// differ only in line and column, it has one.
#[derive(Default)]
pub struct NodeWalk<'m> {
    pub nodes: Vec<Node<'m>>,
    seen: FxHashSet<Node<'m>>,
    places: FxHashSet<[Option<Node<'m>>; 2]>,
    /// Neighbours mostly share these, which spares a lookup.
    last_location: Option<Node<'m>>,
    last_place: [Option<Node<'m>>; 2],
}

impl<'m> NodeWalk<'m> {
    /// Starts with what the module has outside its functions.
    pub fn new(module: Module<'m>) -> Self {
        let mut walk = Self::default();
        let attached = module.variables().flat_map(|global| global.value().attachments("dbg"));
        module.named_metadata("llvm.dbg.cu").chain(attached).for_each(|node| walk.add(node));
        walk.add_children(0);
        walk
    }

    /// Gives the nodes that are new.
    pub fn add_function(&mut self, function: Function<'m>) -> &[Node<'m>] {
        let (start, mut last_nodes) = (self.nodes.len(), [None; 3]);
        function.value().attachments("dbg").for_each(|node| self.add(node));
        for block in function.blocks() {
            for instruction in block.instructions() {
                instruction.for_each_record(|fields| {
                    self.add_location(fields.location);
                    let nodes = [fields.subject, fields.expression, fields.address_expression];
                    for (node, last) in nodes.into_iter().zip(&mut last_nodes) {
                        node.filter(|_| std::mem::replace(last, node) != node)
                            .into_iter()
                            .for_each(|node| self.add(node));
                    }
                });
                self.add_location(instruction.location());
            }
            block.loop_hints().into_iter().for_each(|hints| self.add(hints));
        }
        // No other function has them, unless the debug info is broken.
        self.places = FxHashSet::default();
        self.add_children(start);
        &self.nodes[start..]
    }

    fn add_children(&mut self, mut next: usize) {
        while let Some(&node) = self.nodes.get(next) {
            node.children().for_each(|child| self.add(child));
            next += 1;
        }
    }

    fn add(&mut self, node: Node<'m>) {
        let is_leaf = |kind| matches!(kind, Kind::String | Kind::Value | Kind::ArgList);
        if !is_leaf(node.kind()) && self.seen.insert(node) {
            self.nodes.push(node);
        }
    }

    fn add_location(&mut self, location: Option<Node<'m>>) {
        let Some(location) = location.filter(|_| location != self.last_location) else { return };
        self.last_location = Some(location);
        let Spot { scope, call, .. } = location.spot();
        let place = [scope, call];
        if std::mem::replace(&mut self.last_place, place) != place && self.places.insert(place) {
            self.add(location);
        }
    }
}

impl<'m> Module<'m> {
    /// All that a [`NodeWalk`] finds.
    pub fn debug_nodes(self) -> Vec<Node<'m>> {
        let mut walk = NodeWalk::new(self);
        self.functions().for_each(|function| _ = walk.add_function(function));
        walk.nodes
    }
}
