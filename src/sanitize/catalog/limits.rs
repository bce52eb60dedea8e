//! Names, lists and constants, cut to what SPIR-V and this module can hold.

use std::hash::{DefaultHasher, Hash, Hasher};

use gimli::constants::{DW_ATE_float, DW_ATE_signed, DW_ATE_signed_char, DW_TAG_enumeration_type};

use crate::expr::{Sign, mask, wrap};
use crate::findings::{Cause, Losses};
use crate::llvm::{Link, Node};
use crate::sanitize::types::Types;
use crate::survey::CodeTypes;

/// The most words in one instruction.
pub const MAX_WORDS: usize = 0xFFFF;
/// The most operands in a list, which leaves room for those before it.
pub const MAX_LIST: usize = MAX_WORDS - 32;
/// The most bytes in an `OpString`.
pub const MAX_STRING: usize = 4 * (MAX_WORDS - 2) - 1;

/// A text cut to fit an `OpString`, if it does not. A hash keeps different texts different.
pub fn shortened(text: &str) -> Option<String> {
    (text.len() > MAX_STRING).then(|| {
        let mut hasher = DefaultHasher::new();
        text.hash(&mut hasher);
        format!("{}...{:016x}", &text[..text.floor_char_boundary(MAX_STRING - 32)], hasher.finish())
    })
}

/// Whether [`shortened`] cuts one of a node's strings.
pub fn is_too_long(node: Node<'_>, link: Link) -> bool {
    // A byte that is not UTF-8 becomes three.
    node.link(link).is_some_and(|string| string.bytes().len() > MAX_STRING / 3) && node.text(link).len() > MAX_STRING
}

/// Cuts a list of `owner`'s, whose items take `width` operands each, to what an instruction can hold.
pub fn fit_list<'m, T>(owner: Node<'m>, mut list: Vec<T>, width: usize, losses: &mut Losses<'m>) -> Vec<T> {
    if list.len() > MAX_LIST / width {
        list.truncate(MAX_LIST / width);
        losses.add(owner, Cause::LongList);
    }
    list
}

/// A constant of 32 or 64 bits.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Constant {
    pub value: u64,
    pub bits: u32,
    pub is_float: bool,
}

impl Constant {
    /// An integer of 32 bits, or of 64 if it needs them.
    pub fn size(value: u64) -> Self {
        Self { value, bits: if value > mask(32) { 64 } else { 32 }, is_float: false }
    }

    pub fn long(value: u64) -> Self {
        Self { value, bits: 64, is_float: false }
    }

    /// The value that these bits have in the debug type `ty`, if the module has a type for it.
    #[allow(non_upper_case_globals)]
    pub(super) fn of<'m>(ty: Node<'m>, value: u64, types: &mut Types<'m>, code_types: &CodeTypes<'m>) -> Option<Self> {
        let mut ty = types.underlying(ty)?;
        let bits = u32::try_from(ty.size()).ok().filter(|bits| (1..=64).contains(bits))?;
        if ty.tag() == DW_TAG_enumeration_type {
            ty = ty.link(Link::Type).and_then(|base| types.underlying(base)).unwrap_or(ty);
        }
        let number = match ty.encoding() {
            DW_ATE_float => {
                let has_type = bits == 32 || bits == 64 && code_types.has_float64();
                return has_type.then_some(Self { value: value & mask(bits), bits, is_float: true });
            }
            DW_ATE_signed | DW_ATE_signed_char => Sign::Signed.read(value, bits),
            _ => Sign::Unsigned.read(value, bits),
        };
        let bits = if bits <= 32 || (0..=i32::MAX.into()).contains(&number) { 32 } else { 64 };
        (bits == 32 || code_types.has_int64()).then_some(Self { value: wrap(number, bits), bits, is_float: false })
    }
}
