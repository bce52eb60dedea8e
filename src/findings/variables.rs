//! What messages and remedies need to know about a variable's declaration.

use std::iter;

use gimli::constants::*;

use crate::llvm::{Flags, Kind, Link, Node};

/// Debug info that is not valid may lead in a circle.
const MAX_WRAPPERS: usize = 64;

/// Not so for a parameter without a name, or for what the compiler adds, such as `this`, the state of a range loop
/// and the arguments of a SYCL kernel.
pub fn is_declared_by_name(variable: Node<'_>) -> bool {
    !variable.name().is_empty() && variable.line() != 0 && !variable.flags().contains(Flags::ARTIFICIAL)
}

/// A declaration's type, and then what that is a typedef, a qualified form, an array or a pointer of.
pub fn wrapped_types(declaration: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    iter::successors(declaration.link(Link::Type), |ty| ty.link(Link::Type)).take(MAX_WRAPPERS)
}

/// A declaration's type, or an array's element type, under all typedefs and qualifiers.
#[allow(non_upper_case_globals)]
pub fn value_type(declaration: Node<'_>) -> Option<Node<'_>> {
    wrapped_types(declaration).find(|ty| {
        ty.kind() != Kind::DerivedType
            || matches!(
                ty.tag(),
                DW_TAG_pointer_type | DW_TAG_reference_type | DW_TAG_rvalue_reference_type | DW_TAG_ptr_to_member_type
            )
    })
}

/// How the user can make the optimizer leave a variable in memory. icpx's link optimizes ESIMD code at every level.
pub fn way_into_memory(variable: Node<'_>, is_in_esimd: bool) -> Option<&'static str> {
    match (can_be_volatile(variable), is_in_esimd) {
        (true, false) => Some("declaring it `volatile`, or building with -O0, would keep it"),
        (true, true) => Some("declaring it `volatile` would keep it"),
        (false, false) => Some("building with -O0 would keep it"),
        (false, true) => None,
    }
}

/// A reference cannot be, and an object of a class could no longer be copied or have its methods called.
#[allow(non_upper_case_globals)]
fn can_be_volatile(variable: Node<'_>) -> bool {
    let verdict = |ty: Node<'_>| match ty.tag() {
        DW_TAG_reference_type | DW_TAG_rvalue_reference_type => Some(false),
        DW_TAG_structure_type | DW_TAG_class_type | DW_TAG_union_type => Some(false),
        DW_TAG_pointer_type | DW_TAG_ptr_to_member_type | DW_TAG_enumeration_type => Some(true),
        _ => (ty.kind() == Kind::BasicType).then_some(true),
    };
    is_declared_by_name(variable) && wrapped_types(variable).find_map(verdict).unwrap_or(false)
}
