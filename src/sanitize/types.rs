//! The nearest true form of each debug type that SPIR-V's debug sets can hold.

use gimli::constants::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::findings::{Cause, Losses};
use crate::llvm::{Flags, Kind, Language, Link, Module, Node};

/// In the order of their codes in the debug sets, as is [`CompositeKind`].
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Qualifier {
    Const,
    Volatile,
    Restrict,
    Atomic,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum CompositeKind {
    Class,
    Structure,
    Union,
}

/// A type in the terms of the debug sets. A base of `None` is `void`.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Shape<'m> {
    /// The debug sets do not tell it from this other type.
    Same(Option<Node<'m>>),
    /// An encoding of `None` is an unspecified type, such as `nullptr_t`.
    Basic(Option<DwAte>),
    /// An array of numbers or characters that have no type node of their own.
    Repeated {
        name: &'static str,
        encoding: DwAte,
        bits: u64,
        count: u64,
    },
    /// A pointer or a reference.
    Pointer(Option<Node<'m>>),
    MemberPointer {
        member: Node<'m>,
        class: Node<'m>,
    },
    Qualified(Option<Node<'m>>, Qualifier),
    Typedef(Option<Node<'m>>),
    /// The lengths run from the dimension whose elements are adjacent. `None` is unknown.
    Array {
        element: Node<'m>,
        lengths: SmallVec<[Option<u64>; 2]>,
    },
    /// The element is a basic type.
    Vector {
        element: Node<'m>,
        lanes: u32,
    },
    Enum,
    Composite(CompositeKind),
    Function,
    /// Only its name and size can be told.
    Opaque,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Member<'m> {
    Field(Node<'m>),
    Static(Node<'m>),
    Base {
        inheritance: Node<'m>,
        class: Node<'m>,
    },
    Method(Node<'m>),
    /// A variant part, which is a union at offset 0.
    Variants(Node<'m>),
}

/// What the ladder needs to know about a variable's type.
#[derive(Clone, Copy, Default, Debug)]
pub struct Layout {
    pub bits: Option<u64>,
    pub lane_bits: Option<u64>,
    pub is_aggregate: bool,
    /// Whether readers give the type the same size, and so accept its fragments.
    pub is_splittable: bool,
}

/// The most lanes that `DebugTypeVector` may have.
const MAX_LANES: u64 = 4;

pub struct Types<'m> {
    pointer_bits: u64,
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

    pub(super) fn layout_of_variable(&mut self, variable: Node<'m>) -> Layout {
        if let Some(&layout) = self.layouts.get(&variable) {
            return layout;
        }
        let ty = variable.link(Link::Type).and_then(|ty| self.underlying(ty));
        let layout = ty.map_or(Layout { is_splittable: true, ..Layout::default() }, |ty| {
            let element = ty.link(Link::Type).and_then(|element| self.underlying(element));
            Layout {
                bits: Some(ty.size()).filter(|&bits| bits != 0),
                lane_bits: element.filter(|_| ty.flags().has(Flags::VECTOR)).map(Node::size),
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

    /// The type's shape, or why it has none.
    pub(super) fn shape(
        &mut self,
        ty: Node<'m>,
        language: Language,
        losses: &mut Losses<'m>,
    ) -> Result<Shape<'m>, &'static str> {
        let base = ty.link(Link::Type).filter(|base| base.kind().is_type());
        if ty.has_dynamic_layout() {
            return Err("its size is known only at run time");
        }
        Ok(match (ty.kind(), ty.tag()) {
            (Kind::BasicType, DW_TAG_unspecified_type) => Shape::Basic(None),
            (Kind::BasicType, _) => basic(ty)?,
            (Kind::FixedPointType, _) => return Err("no debug set has fixed-point numbers"),
            (Kind::SubroutineType, _) => Shape::Function,
            (Kind::StringType, _) if ty.size() >= 8 && ty.link(Link::DataLocation).is_none() => {
                Shape::Repeated { name: "character", encoding: DW_ATE_unsigned_char, bits: 8, count: ty.size() / 8 }
            }
            (Kind::StringType, _) => return Err("its length is known only at run time"),
            (Kind::SubrangeType, _) if is_alias(ty) && self.bits(base) != 0 => Shape::Typedef(base),
            (Kind::DerivedType, DW_TAG_pointer_type | DW_TAG_reference_type | DW_TAG_rvalue_reference_type) => {
                Shape::Pointer(base)
            }
            (Kind::DerivedType, DW_TAG_ptr_to_member_type) => {
                let class = ty.link(Link::Extra).and_then(|class| self.underlying(class));
                let class = class.filter(|class| composite_kind(*class).is_some());
                base.zip(class)
                    .map(|(member, class)| Shape::MemberPointer { member, class })
                    .ok_or("it names no class")?
            }
            (Kind::DerivedType, DW_TAG_const_type | DW_TAG_immutable_type) => Shape::Qualified(base, Qualifier::Const),
            (Kind::DerivedType, DW_TAG_volatile_type) => Shape::Qualified(base, Qualifier::Volatile),
            (Kind::DerivedType, DW_TAG_restrict_type) => Shape::Qualified(base, Qualifier::Restrict),
            (Kind::DerivedType, DW_TAG_atomic_type) => Shape::Qualified(base, Qualifier::Atomic),
            (Kind::DerivedType, DW_TAG_typedef | DW_TAG_template_alias) => Shape::Typedef(base),
            (Kind::DerivedType, _) if is_alias(ty) => Shape::Same(base),
            (Kind::CompositeType, DW_TAG_array_type) => self.array(ty, base, language, losses)?,
            (Kind::CompositeType, DW_TAG_enumeration_type) => Shape::Enum,
            _ => Shape::Composite(composite_kind(ty).ok_or("no debug set has this kind of type")?),
        })
    }

    fn array(
        &mut self,
        ty: Node<'m>,
        element: Option<Node<'m>>,
        language: Language,
        losses: &mut Losses<'m>,
    ) -> Result<Shape<'m>, &'static str> {
        let (element, underlying) =
            element.zip(element.and_then(|element| self.underlying(element))).ok_or("it has no element type")?;
        let is_plain = |node: Node<'m>| node.link(Link::Stride).is_none() && node.kind() != Kind::GenericSubrange;
        if ty.link(Link::DataLocation).is_some() || !is_plain(ty) || !ty.list(Link::Elements).all(is_plain) {
            return Err("a descriptor says where its elements are");
        }
        let first_index = i64::from(language == Language::Fortran);
        let mut lengths: SmallVec<[_; 2]> =
            ty.list(Link::Elements).map(|range| length(ty, range, first_index, losses)).collect();
        if language != Language::Fortran {
            lengths.reverse();
        }
        if lengths.is_empty() {
            lengths.push(None);
        }
        if lengths[..lengths.len() - 1].contains(&None) {
            return Err("the length of its rows is known only at run time");
        }
        let bits_for = |count: u64| count.checked_mul(underlying.size());
        if let [Some(lanes @ 2..=MAX_LANES)] = lengths[..]
            && ty.flags().has(Flags::VECTOR)
            && underlying.kind() == Kind::BasicType
            && matches!(basic(underlying), Ok(Shape::Basic(_)))
            && bits_for(lanes.next_power_of_two()) == Some(ty.size())
        {
            return Ok(Shape::Vector { element: underlying, lanes: lanes.try_into().unwrap_or_default() });
        }
        let bits = lengths.iter().try_fold(1_u64, |count, length| count.checked_mul((*length)?)).and_then(bits_for);
        if ty.size() != 0 && bits.is_some_and(|bits| bits != 0 && bits != ty.size()) {
            return Err("its elements are packed or padded");
        }
        Ok(Shape::Array { element, lengths })
    }

    pub(super) fn members(
        &mut self,
        composite: Node<'m>,
        has_bit_fields: bool,
        losses: &mut Losses<'m>,
    ) -> Vec<Member<'m>> {
        let discriminator = composite.link(Link::Discriminator).filter(|_| composite.tag() == DW_TAG_variant_part);
        let nodes = discriminator.into_iter().chain(composite.list(Link::Elements));
        let member = |node: Node<'m>| {
            let left_out = |reason| Err(Cause::Member(reason));
            let outcome = match (node.kind(), node.tag()) {
                (Kind::Subprogram, _) if !node.is_definition() => Ok(Member::Method(node)),
                (Kind::DerivedType, DW_TAG_member | DW_TAG_variable) if node.flags().has(Flags::STATIC_MEMBER) => {
                    Ok(Member::Static(node))
                }
                (Kind::DerivedType, DW_TAG_member) if node.has_dynamic_layout() => {
                    left_out("its place is known only at run time")
                }
                (Kind::DerivedType, DW_TAG_member) if !has_bit_fields && node.flags().has(Flags::BIT_FIELD) => {
                    left_out("only nonsemantic-200 can mark a bit field, and debuggers would show the whole word")
                }
                (Kind::DerivedType, DW_TAG_member) => Ok(Member::Field(node)),
                (Kind::DerivedType, DW_TAG_inheritance) if node.flags().has(Flags::VIRTUAL) => {
                    left_out("no debug set has virtual bases")
                }
                (Kind::DerivedType, DW_TAG_inheritance) => {
                    let class = node.link(Link::Type).and_then(|class| self.underlying(class));
                    let is_class =
                        |class: &Node<'m>| composite_kind(*class).is_some_and(|kind| kind != CompositeKind::Union);
                    match class.filter(is_class).filter(|_| is_class(&composite)) {
                        Some(class) => Ok(Member::Base { inheritance: node, class }),
                        None => left_out("it is no class"),
                    }
                }
                (Kind::CompositeType, DW_TAG_variant_part) => {
                    losses.add(composite, Cause::Variants);
                    Ok(Member::Variants(node))
                }
                (Kind::ObjCProperty, _) => left_out("no debug set has properties"),
                (Kind::CompositeType, DW_TAG_variant) => left_out("no debug set has variants with several members"),
                // Friends hold no data, and nested types and definitions name this type as their scope.
                _ => return None,
            };
            outcome.map_err(|cause| losses.add(node, cause)).ok()
        };
        nodes.filter_map(member).collect()
    }
}

/// Whether a value of this type is a value of its base type.
#[allow(non_upper_case_globals)]
fn is_alias(ty: Node<'_>) -> bool {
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

#[allow(non_upper_case_globals)]
pub fn composite_kind(ty: Node<'_>) -> Option<CompositeKind> {
    match ty.tag() {
        _ if ty.kind() != Kind::CompositeType || ty.has_dynamic_layout() || ty.flags().has(Flags::VECTOR) => None,
        DW_TAG_class_type => Some(CompositeKind::Class),
        DW_TAG_structure_type => Some(CompositeKind::Structure),
        DW_TAG_union_type | DW_TAG_variant_part => Some(CompositeKind::Union),
        _ => None,
    }
}

#[allow(non_upper_case_globals)]
fn basic<'m>(ty: Node<'m>) -> Result<Shape<'m>, &'static str> {
    Ok(match ty.encoding() {
        encoding @ (DW_ATE_address | DW_ATE_boolean | DW_ATE_float) => Shape::Basic(Some(encoding)),
        encoding @ (DW_ATE_signed | DW_ATE_signed_char | DW_ATE_unsigned | DW_ATE_unsigned_char) => {
            Shape::Basic(Some(encoding))
        }
        DW_ATE_UTF | DW_ATE_UCS | DW_ATE_ASCII => Shape::Basic(Some(DW_ATE_unsigned)),
        DW_ATE_complex_float if ty.size() != 0 => {
            Shape::Repeated { name: "complex part", encoding: DW_ATE_float, bits: ty.size() / 2, count: 2 }
        }
        _ => return Err("no debug set has its encoding"),
    })
}

/// The length of one dimension, if it is a constant above 0.
fn length<'m>(array: Node<'m>, range: Node<'m>, first_index: i64, losses: &mut Losses<'m>) -> Option<u64> {
    let constant = |link| range.link(link).map(|bound| bound.value().and_then(|value| value.signed_integer()));
    let lower = constant(Link::LowerBound).unwrap_or(Some(first_index));
    let count = match (constant(Link::Count), constant(Link::UpperBound)) {
        _ if range.kind() != Kind::Subrange => None,
        (Some(Some(-1)), _) | (None, None) => return None,
        (Some(count), _) => count,
        (None, Some(upper)) => upper.zip(lower).and_then(|(upper, lower)| upper.checked_sub(lower)?.checked_add(1)),
    };
    let count = count.and_then(|count| u64::try_from(count).ok()).filter(|&count| count > 0);
    if count.is_none() {
        losses.add(array, Cause::ArrayLength);
    } else if lower != Some(0) {
        losses.add(array, Cause::ArrayLowerBound);
    }
    count
}
