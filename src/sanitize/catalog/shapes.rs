//! The nearest true form of each debug type that SPIR-V's debug sets can hold.

use gimli::constants::*;
use smallvec::SmallVec;

use super::limits::{Constant, fit_list};
use crate::expr::{mask, wrap};
use crate::findings::{Cause, Losses, PACKED_OR_PADDED, VARIABLE_ROWS};
use crate::llvm::{Flags, Kind, Language, Link, Node};
use crate::sanitize::consumer::{Consumer, Dialect};
use crate::sanitize::types::{Types, bits_in_memory, is_alias, is_built_in};
use crate::survey::CodeTypes;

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
    Basic {
        encoding: Option<DwAte>,
        bits: u64,
    },
    /// An array of numbers or characters that have no type node of their own.
    Repeated {
        name: &'static str,
        encoding: DwAte,
        bits: u64,
        count: Constant,
    },
    /// A pointer or a reference.
    Pointer(Option<Node<'m>>),
    MemberPointer {
        member: Node<'m>,
        class: Node<'m>,
    },
    Qualified(Option<Node<'m>>, Qualifier),
    Typedef {
        base: Option<Node<'m>>,
        /// The basic type that it stands for, if it is one. The validator accepts no other kind in a typedef.
        basic: Option<Node<'m>>,
    },
    /// The counts run from the dimension whose elements are adjacent. The source lists that one last, but for Fortran.
    Array {
        element: Node<'m>,
        counts: SmallVec<[Constant; 2]>,
        is_fortran: bool,
    },
    /// The element is a basic type.
    Vector {
        element: Node<'m>,
        lanes: u32,
    },
    Enum(Box<Enumeration<'m>>),
    Composite {
        kind: CompositeKind,
        bits: u64,
        members: Vec<Member<'m>>,
    },
    /// The result, and then the parameters.
    Function(Vec<Option<Node<'m>>>),
    /// An image, a sampler or another of OpenCL's own opaque types.
    BuiltIn,
    /// Only its name and size can be told.
    Opaque {
        bits: u64,
    },
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Enumeration<'m> {
    pub base: Option<Node<'m>>,
    pub bits: u32,
    pub enumerators: Vec<(Node<'m>, Constant)>,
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
    Variants {
        part: Node<'m>,
        bits: u64,
    },
}

/// The most lanes that `DebugTypeVector` may have.
const MAX_LANES: u64 = 4;

pub struct Shaper<'a, 'm> {
    pub consumer: Consumer,
    pub dialect: &'static Dialect,
    pub code_types: &'a CodeTypes<'m>,
    pub types: Types<'m>,
    pub losses: &'a mut Losses<'m>,
    /// That of the unit which leads to the type.
    pub language: Language,
}

#[allow(non_upper_case_globals)]
impl<'m> Shaper<'_, 'm> {
    pub fn shape(&mut self, ty: Node<'m>) -> Shape<'m> {
        let (shape, bits) = match self.code_types.can_hold(ty.size()) {
            true => (self.true_shape(ty), ty.size()),
            false => (Err("its size needs the Int64 capability, and the code does not"), 0),
        };
        shape.unwrap_or_else(|reason| {
            self.losses.add(ty, Cause::OpaqueType(reason));
            Shape::Opaque { bits }
        })
    }

    /// Whether a type's instruction has the type's own name.
    pub fn keeps_name(&mut self, ty: Node<'m>) -> bool {
        match ty.kind() {
            Kind::DerivedType => ty.tag() == DW_TAG_typedef && self.basic_base(ty).is_some(),
            _ => !ty.name().is_empty(),
        }
    }

    /// The basic type that a typedef names, by way of nothing but typedefs.
    fn basic_base(&mut self, typedef: Node<'m>) -> Option<Node<'m>> {
        let is_plain = |base: &Node<'m>| match base.kind() {
            Kind::DerivedType => matches!(base.tag(), DW_TAG_typedef | DW_TAG_template_alias),
            kind => matches!(kind, Kind::BasicType | Kind::SubrangeType),
        };
        let base = self.types.underlying(typedef.link(Link::Type).filter(is_plain)?)?;
        let is_held = base.kind() == Kind::BasicType && self.code_types.can_hold(base.size());
        (is_held && matches!(self.true_shape(base), Ok(Shape::Basic { .. }))).then_some(base)
    }

    /// The type's shape, or why it has none.
    fn true_shape(&mut self, ty: Node<'m>) -> Result<Shape<'m>, &'static str> {
        let base = ty.link(Link::Type).filter(|base| base.kind().is_type());
        if ty.has_dynamic_layout() {
            return Err("its size is known only at run time");
        }
        Ok(match (ty.kind(), ty.tag()) {
            (Kind::BasicType, DW_TAG_unspecified_type) => Shape::Basic { encoding: None, bits: ty.size() },
            (Kind::BasicType, _) => basic(ty)?,
            (Kind::FixedPointType, _) => return Err("no debug set has fixed-point numbers"),
            (Kind::SubroutineType, _) => {
                let types = ty.link(Link::Elements).into_iter().flat_map(Node::operands);
                let types = types.map(|ty| ty.filter(|ty| ty.kind().is_type())).collect();
                Shape::Function(fit_list(ty, types, 1, self.losses))
            }
            (Kind::StringType, _) if ty.size() >= 8 && ty.link(Link::DataLocation).is_none() => {
                let count = self.count(ty, Some(ty.size() / 8));
                Shape::Repeated { name: "character", encoding: DW_ATE_unsigned_char, bits: 8, count }
            }
            (Kind::StringType, _) => return Err("its length is known only at run time"),
            (Kind::SubrangeType, _) if is_alias(ty) && self.types.bits(base) != 0 => {
                Shape::Typedef { base, basic: self.basic_base(ty) }
            }
            (Kind::DerivedType, DW_TAG_pointer_type | DW_TAG_reference_type | DW_TAG_rvalue_reference_type) => {
                Shape::Pointer(base)
            }
            (Kind::DerivedType, DW_TAG_ptr_to_member_type) => {
                let class = ty.link(Link::Extra).and_then(|class| self.types.underlying(class));
                let class = class.filter(|class| composite_kind(*class).is_some());
                base.zip(class)
                    .map(|(member, class)| Shape::MemberPointer { member, class })
                    .ok_or("it names no class")?
            }
            (Kind::DerivedType, DW_TAG_const_type | DW_TAG_immutable_type) => Shape::Qualified(base, Qualifier::Const),
            (Kind::DerivedType, DW_TAG_volatile_type) => Shape::Qualified(base, Qualifier::Volatile),
            (Kind::DerivedType, DW_TAG_restrict_type) => Shape::Qualified(base, Qualifier::Restrict),
            (Kind::DerivedType, DW_TAG_atomic_type) => Shape::Qualified(base, Qualifier::Atomic),
            (Kind::DerivedType, DW_TAG_typedef | DW_TAG_template_alias) => {
                Shape::Typedef { base, basic: self.basic_base(ty) }
            }
            (Kind::DerivedType, _) if is_alias(ty) => Shape::Same(base),
            (Kind::CompositeType, DW_TAG_array_type) => self.array(ty, base)?,
            (Kind::CompositeType, DW_TAG_enumeration_type) => Shape::Enum(Box::new(self.enumeration(ty))),
            _ if is_built_in(ty) => Shape::BuiltIn,
            _ => {
                let kind = composite_kind(ty).ok_or("no debug set has this kind of type")?;
                Shape::Composite { kind, bits: self.bits_of_composite(ty), members: self.members(ty) }
            }
        })
    }

    fn array(&mut self, ty: Node<'m>, element: Option<Node<'m>>) -> Result<Shape<'m>, &'static str> {
        let is_fortran = self.language == Language::Fortran;
        let (element, underlying) =
            element.zip(element.and_then(|element| self.types.underlying(element))).ok_or("it has no element type")?;
        let is_plain = |node: Node<'m>| node.link(Link::Stride).is_none() && node.kind() != Kind::GenericSubrange;
        if ty.link(Link::DataLocation).is_some() || !is_plain(ty) || !ty.list(Link::Elements).all(is_plain) {
            return Err("a descriptor says where its elements are");
        }
        let first_index = i64::from(is_fortran);
        let mut lengths: SmallVec<[_; 2]> =
            ty.list(Link::Elements).map(|range| length(ty, range, first_index, self.losses)).collect();
        if !is_fortran {
            lengths.reverse();
        }
        if lengths.is_empty() {
            lengths.push(None);
        }
        if lengths[..lengths.len() - 1].contains(&None) {
            return Err(VARIABLE_ROWS);
        }
        let bits_for = |count: u64| count.checked_mul(underlying.size());
        if let [Some(lanes @ 2..=MAX_LANES)] = lengths[..]
            && ty.flags().contains(Flags::VECTOR)
            && underlying.kind() == Kind::BasicType
            && matches!(basic(underlying), Ok(Shape::Basic { .. }))
            && bits_for(lanes.next_power_of_two()) == Some(ty.size())
        {
            return Ok(Shape::Vector { element: underlying, lanes: lanes.try_into().unwrap_or_default() });
        }
        let bits = lengths.iter().try_fold(1_u64, |count, length| count.checked_mul((*length)?)).and_then(bits_for);
        if ty.size() != 0 && bits.is_some_and(|bits| bits != 0 && bits != ty.size()) {
            return Err(PACKED_OR_PADDED);
        }
        Ok(Shape::Array {
            element,
            counts: lengths.into_iter().map(|length| self.count(ty, length)).collect(),
            is_fortran,
        })
    }

    /// The count that stands for a length, where `None` is unknown.
    fn count(&mut self, array: Node<'m>, length: Option<u64>) -> Constant {
        // The validator looks only at the low word when it rejects a count of 0.
        match length.filter(|&length| length & mask(32) != 0 && self.code_types.can_hold(length)) {
            Some(length) => Constant::size(length),
            // Only in 64 bits does -1 come back as "unknown".
            None if self.code_types.has_int64() => Constant::size(u64::MAX),
            None if self.dialect.has_zero_count || self.consumer.is_translator() => Constant::size(0),
            // A device with such addresses has such integers.
            None if self.types.pointer_bits == 64 => Constant::size(u64::MAX),
            None => {
                self.losses.add(array, Cause::ArrayOfOne);
                Constant::size(1)
            }
        }
    }

    fn enumeration(&mut self, ty: Node<'m>) -> Enumeration<'m> {
        let is_basic = |base: Option<Node<'m>>| base.is_some_and(|base| base.kind() == Kind::BasicType);
        let mut base = ty.link(Link::Type).filter(|&base| is_basic(self.types.underlying(base)));
        let sizes = [ty.size(), self.types.bits(base)].map(|bits| u32::try_from(bits).unwrap_or(0));
        let bits = sizes.into_iter().find(|&bits| bits != 0).unwrap_or(32);
        // Readers zero-extend a value. llvm-spirv writes a signed word where that fits, and otherwise 64 bits.
        let is_translator = self.consumer.is_translator();
        let word_limit = if is_translator { i32::MAX.into() } else { u32::MAX.into() };
        let has_wide = self.dialect.has_wide_enumerators || is_translator;
        let mut enumerators = Vec::new();
        for enumerator in fit_list(ty, ty.list(Link::Elements).collect(), 2, self.losses) {
            let value = enumerator.enumerator_value().and_then(|value| match value {
                _ if (0..=word_limit).contains(&value) => Some(Constant::size(wrap(value, 32))),
                _ if has_wide && self.code_types.has_int64() => Some(Constant::long(wrap(value, 64))),
                // A debugger matches the bits of a negative value if the enum has no signed type.
                ..0 if bits <= 32 => {
                    base = None;
                    Some(Constant::size(wrap(value, bits)))
                }
                _ => None,
            });
            match value {
                Some(value) => enumerators.push((enumerator, value)),
                None => {
                    let fits_opencl = self.code_types.has_int64() && enumerator.enumerator_value().is_some();
                    self.losses.add_at(Some(enumerator), Some(ty), Cause::WideEnumerator { fits_opencl });
                }
            }
        }
        Enumeration { base, bits, enumerators }
    }

    /// A variant part may leave its size to the type that it is part of.
    fn bits_of_composite(&self, ty: Node<'m>) -> u64 {
        let outer = ty.scope().filter(|_| ty.size() == 0 && ty.tag() == DW_TAG_variant_part);
        Some(outer.unwrap_or(ty).size()).filter(|&bits| self.code_types.can_hold(bits)).unwrap_or(0)
    }

    fn members(&mut self, composite: Node<'m>) -> Vec<Member<'m>> {
        let discriminator = composite.link(Link::Discriminator).filter(|_| composite.tag() == DW_TAG_variant_part);
        let nodes = discriminator.into_iter().chain(composite.list(Link::Elements));
        let member = |node: Node<'m>| {
            let left_out = |reason| Err(Cause::Member(reason));
            let outcome = match (node.kind(), node.tag()) {
                (Kind::Subprogram, _) if !node.is_definition() => Ok(Member::Method(node)),
                (Kind::DerivedType, DW_TAG_member | DW_TAG_variable) if node.flags().contains(Flags::STATIC_MEMBER) => {
                    Ok(Member::Static(node))
                }
                (Kind::DerivedType, _) if !self.code_types.can_hold(node.offset().max(node.size())) => {
                    left_out("its place needs the Int64 capability, and the code does not")
                }
                (Kind::DerivedType, DW_TAG_member) if node.has_dynamic_layout() => {
                    left_out("its place is known only at run time")
                }
                (Kind::DerivedType, DW_TAG_member)
                    if !self.dialect.has_bit_fields && node.flags().contains(Flags::BIT_FIELD) =>
                {
                    Err(Cause::BitField)
                }
                (Kind::DerivedType, DW_TAG_member) => Ok(Member::Field(node)),
                (Kind::DerivedType, DW_TAG_inheritance) if node.flags().contains(Flags::VIRTUAL) => {
                    left_out("no debug set has virtual bases")
                }
                (Kind::DerivedType, DW_TAG_inheritance) => {
                    let class = node.link(Link::Type).and_then(|class| self.types.underlying(class));
                    let is_class =
                        |class: &Node<'m>| composite_kind(*class).is_some_and(|kind| kind != CompositeKind::Union);
                    match class.filter(is_class).filter(|_| is_class(&composite)) {
                        Some(class) => Ok(Member::Base { inheritance: node, class }),
                        None => left_out("it is no class"),
                    }
                }
                (Kind::CompositeType, DW_TAG_variant_part) => {
                    self.losses.add(composite, Cause::Variants);
                    Ok(Member::Variants { part: node, bits: self.bits_of_composite(node) })
                }
                (Kind::ObjCProperty, _) => left_out("no debug set has properties"),
                (Kind::CompositeType, DW_TAG_variant) => left_out("no debug set has variants with several members"),
                // Friends hold no data, and nested types and definitions name this type as their scope.
                _ => return None,
            };
            outcome.map_err(|cause| self.losses.add(node, cause)).ok()
        };
        let members = nodes.filter_map(member).collect();
        fit_list(composite, members, 1, self.losses)
    }
}

#[allow(non_upper_case_globals)]
pub fn composite_kind(ty: Node<'_>) -> Option<CompositeKind> {
    match ty.tag() {
        _ if ty.kind() != Kind::CompositeType || ty.has_dynamic_layout() || ty.flags().contains(Flags::VECTOR) => None,
        DW_TAG_class_type => Some(CompositeKind::Class),
        DW_TAG_structure_type => Some(CompositeKind::Structure),
        DW_TAG_union_type | DW_TAG_variant_part => Some(CompositeKind::Union),
        _ => None,
    }
}

#[allow(non_upper_case_globals)]
fn basic<'m>(ty: Node<'m>) -> Result<Shape<'m>, &'static str> {
    let basic = |encoding| Shape::Basic { encoding: Some(encoding), bits: bits_in_memory(ty) };
    Ok(match ty.encoding() {
        encoding @ (DW_ATE_address | DW_ATE_boolean | DW_ATE_float) => basic(encoding),
        encoding @ (DW_ATE_signed | DW_ATE_signed_char | DW_ATE_unsigned | DW_ATE_unsigned_char) => basic(encoding),
        DW_ATE_UTF | DW_ATE_UCS | DW_ATE_ASCII => basic(DW_ATE_unsigned),
        DW_ATE_complex_float if ty.size() != 0 => Shape::Repeated {
            name: "complex part",
            encoding: DW_ATE_float,
            bits: ty.size() / 2,
            count: Constant::size(2),
        },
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
