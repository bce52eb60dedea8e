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
    /// The lanes of a vector, without its padding.
    pub lanes: Option<u64>,
    /// Whether it is an image, a sampler or another thing that a driver may not let memory hold.
    pub is_handle: bool,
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

    /// The last bit of a variable's last member, if that member has other bits too.
    pub fn last_bit(&mut self, variable: Node<'m>) -> Option<u64> {
        const MAX_DEPTH: usize = 64;
        let (mut ty, mut offset) = (self.underlying(variable.link(Link::Type)?)?, 0_u64);
        let whole = ty.size();
        for _ in 0..MAX_DEPTH {
            let is_stored = |member: &Node<'m>| {
                member.kind() == Kind::DerivedType && !member.flags().intersects(Flags::STATIC_MEMBER | Flags::VIRTUAL)
            };
            let last = ty.list(Link::Elements).filter(is_stored).max_by_key(|member| (member.offset(), member.size()));
            let inner = last.or(Some(ty).filter(|ty| ty.tag() == DW_TAG_array_type));
            let inner = inner.and_then(|inner| self.underlying(inner.link(Link::Type)?));
            let (start, bits) = match (last, inner) {
                (Some(field), _) if field.flags().contains(Flags::BIT_FIELD) => (field.offset(), field.size()),
                (_, Some(inner)) => {
                    let start = match (last, lanes_of(ty)) {
                        (Some(member), _) => member.offset(),
                        (None, Some(lanes)) => lanes.checked_sub(1)?.checked_mul(inner.size())?,
                        (None, None) => ty.size().checked_sub(inner.size())?,
                    };
                    (ty, offset) = (inner, offset.checked_add(start)?);
                    continue;
                }
                _ => (0, ty.size()),
            };
            let end = offset.checked_add(start)?.checked_add(bits)?;
            return (bits > 1 && end <= whole.min(u32::MAX.into())).then(|| end - 1);
        }
        None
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
                lanes: lanes_of(ty),
                is_handle: ty.tag() == DW_TAG_pointer_type && element.is_some_and(is_built_in),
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

/// Whether it is one of OpenCL's own opaque types.
pub fn is_built_in(ty: Node<'_>) -> bool {
    let has_name = || ty.link(Link::Name).is_some_and(|name| name.bytes().starts_with(b"opencl_"));
    ty.kind() == Kind::CompositeType && ty.flags().contains(Flags::FORWARD_DECLARATION) && has_name()
}

fn lanes_of(ty: Node<'_>) -> Option<u64> {
    ty.list(Link::Elements).next().filter(|_| ty.flags().contains(Flags::VECTOR))?.link(Link::Count)?.integer()
}
