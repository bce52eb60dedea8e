//! What lies under a debug type's typedefs and qualifiers.

use gimli::constants::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::llvm::{Flags, Kind, Link, Module, Node};

/// What the ladder needs to know about a variable's type.
#[derive(Clone, Copy, Default, Debug)]
pub struct Layout {
    pub bits: Option<u64>,
    pub lane_bits: Option<u64>,
    pub is_aggregate: bool,
    /// Whether readers give the type the same size, and so accept its fragments.
    pub is_splittable: bool,
}

pub struct Types<'m> {
    pub pointer_bits: u64,
    underlying: FxHashMap<Node<'m>, Option<Node<'m>>>,
    layouts: FxHashMap<Node<'m>, Layout>,
}

#[allow(non_upper_case_globals)]
impl<'m> Types<'m> {
    pub fn new(module: Module<'m>) -> Self {
        Self {
            pointer_bits: module.pointer_bits(0).into(),
            underlying: FxHashMap::default(),
            layouts: FxHashMap::default(),
        }
    }

    /// The type under all typedefs and qualifiers. `None` is `void`, or a chain that never ends.
    pub fn underlying(&mut self, ty: Node<'m>) -> Option<Node<'m>> {
        let (mut path, mut next) = (SmallVec::<[_; 4]>::new(), Some(ty));
        let end = loop {
            let Some(node) = next.filter(|node| node.kind().is_type()) else { break None };
            if !is_alias(node) {
                break Some(node);
            }
            if let Some(&known) = self.underlying.get(&node) {
                break known;
            }
            self.underlying.insert(node, None);
            path.push(node);
            next = node.link(Link::Type);
        };
        self.underlying.extend(path.into_iter().map(|node| (node, end)));
        end
    }

    pub fn bits(&mut self, ty: Option<Node<'m>>) -> u64 {
        ty.and_then(|ty| self.underlying(ty)).map_or(0, Node::size)
    }

    pub fn layout_of_variable(&mut self, variable: Node<'m>) -> Layout {
        if let Some(&layout) = self.layouts.get(&variable) {
            return layout;
        }
        let ty = variable.link(Link::Type).and_then(|ty| self.underlying(ty));
        let layout = ty.map_or(Layout { is_splittable: true, ..Layout::default() }, |ty| {
            let element = ty.link(Link::Type).and_then(|element| self.underlying(element));
            Layout {
                bits: Some(bits_in_memory(ty)).filter(|&bits| bits != 0),
                lane_bits: element.filter(|_| ty.flags().contains(Flags::VECTOR)).map(Node::size),
                is_aggregate: ty.kind() == Kind::CompositeType && ty.tag() != DW_TAG_enumeration_type,
                // Readers give references and member pointers no size, and then take that of what they point to.
                is_splittable: match ty.tag() {
                    DW_TAG_reference_type | DW_TAG_rvalue_reference_type => false,
                    DW_TAG_ptr_to_member_type => element.is_some_and(|member| member.kind() == Kind::SubroutineType),
                    DW_TAG_pointer_type => ty.size() == self.pointer_bits,
                    DW_TAG_array_type => {
                        ty.size() != 0 && element.is_some_and(|element| element.tag() != DW_TAG_ptr_to_member_type)
                    }
                    _ => true,
                },
            }
        });
        self.layouts.insert(variable, layout);
        layout
    }
}

/// Whether a value of this type is a value of its base type.
#[allow(non_upper_case_globals)]
pub fn is_alias(ty: Node<'_>) -> bool {
    const DW_TAG_LLVM_ptrauth_type: DwTag = DwTag(0x4300);
    match ty.kind() {
        Kind::DerivedType => matches!(
            ty.tag(),
            DW_TAG_typedef
                | DW_TAG_template_alias
                | DW_TAG_const_type
                | DW_TAG_immutable_type
                | DW_TAG_volatile_type
                | DW_TAG_restrict_type
                | DW_TAG_atomic_type
                | DW_TAG_member
                | DW_TAG_LLVM_ptrauth_type
        ),
        Kind::SubrangeType => {
            ty.link(Link::Extra).is_none()
                && ty.link(Link::Type).is_some_and(|base| [0, base.size()].contains(&ty.size()))
        }
        _ => false,
    }
}

/// A type's size. A debugger reads whole bytes, and takes a bool of one bit for one of no size, which is always false.
pub fn bits_in_memory(ty: Node<'_>) -> u64 {
    if ty.kind() == Kind::BasicType { ty.size().checked_next_multiple_of(8).unwrap_or(0) } else { ty.size() }
}
