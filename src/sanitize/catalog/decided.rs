//! The decisions, as the back ends read them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::limits::{Constant, MAX_LIST};
use super::shapes::Shape;
use crate::llvm::{Global, Link, Node};
use crate::sanitize::repair::Sound;

/// What a debugger shows for a global variable.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Content<'m> {
    /// All of this variable's memory.
    Memory(Global<'m>),
    Constant(Constant),
    OptimizedOut,
}

#[derive(Clone, Copy)]
pub struct DescribedGlobal<'m> {
    pub variable: Node<'m>,
    pub unit: Option<Node<'m>>,
    pub content: Content<'m>,
}

pub struct Catalog<'m> {
    pub sound: Sound<'m>,
    /// In the order of their units' lists.
    pub globals: Vec<DescribedGlobal<'m>>,
    /// The file node whose text is embedded, for each path.
    pub sources: FxHashMap<String, Node<'m>>,
    pub(super) shapes: FxHashMap<Node<'m>, Shape<'m>>,
    /// The items that no list keeps.
    pub(super) dropped: FxHashSet<Node<'m>>,
    /// The values of template parameters and static members.
    pub(super) constants: FxHashMap<Node<'m>, Constant>,
    /// The typedef that passes its name on to each unnamed struct or enum.
    pub(super) adopted_names: FxHashMap<Node<'m>, Node<'m>>,
    /// The variables whose type is left out.
    pub(super) untyped: FxHashSet<Node<'m>>,
    /// The parameters whose number another has taken.
    pub(super) unnumbered: FxHashSet<Node<'m>>,
}

impl<'m> Catalog<'m> {
    pub(super) fn empty(sound: Sound<'m>) -> Self {
        Self {
            sound,
            globals: Vec::new(),
            sources: FxHashMap::default(),
            shapes: FxHashMap::default(),
            dropped: FxHashSet::default(),
            constants: FxHashMap::default(),
            adopted_names: FxHashMap::default(),
            untyped: FxHashSet::default(),
            unnumbered: FxHashSet::default(),
        }
    }

    pub fn shape(&self, ty: Node<'m>) -> &Shape<'m> {
        debug_assert!(self.shapes.contains_key(&ty), "the walk passes every type that a back end asks for");
        self.shapes.get(&ty).unwrap_or(&Shape::Opaque { bits: 0 })
    }

    /// The node whose name a type is shown by.
    pub fn namesake(&self, ty: Node<'m>) -> Node<'m> {
        self.adopted_names.get(&ty).copied().unwrap_or(ty)
    }

    pub fn is_dropped(&self, item: Node<'m>) -> bool {
        self.dropped.contains(&item)
    }

    /// What is left of one of a node's lists.
    pub fn kept(&self, owner: Node<'m>, list: Link) -> impl Iterator<Item = Node<'m>> {
        owner.list(list).filter(|&item| !self.is_dropped(item))
    }

    /// The validator rejects a pack, so its elements are parameters like the others.
    pub fn template_parameters(&self, owner: Node<'m>) -> impl Iterator<Item = Node<'m>> {
        unpacked_parameters(owner).filter(|&parameter| !self.is_dropped(parameter)).take(MAX_LIST)
    }

    /// The value of a template parameter or a static member.
    pub fn constant(&self, node: Node<'m>) -> Option<Constant> {
        self.constants.get(&node).copied()
    }

    pub fn type_of_variable(&self, variable: Node<'m>) -> Option<Node<'m>> {
        variable.link(Link::Type).filter(|_| !self.untyped.contains(&variable))
    }

    /// A parameter's number, from 1.
    pub fn argument(&self, variable: Node<'m>) -> Option<u32> {
        Some(variable.argument()).filter(|&number| number != 0 && !self.unnumbered.contains(&variable))
    }
}

pub(super) fn unpacked_parameters(owner: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    owner.list(Link::TemplateParameters).flat_map(|parameter| {
        let pack = parameter.link(Link::Extra).filter(|_| parameter.tag() == gimli::DW_TAG_GNU_template_parameter_pack);
        pack.is_none().then_some(parameter).into_iter().chain(pack.into_iter().flat_map(Node::operands).flatten())
    })
}
