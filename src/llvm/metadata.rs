//! Metadata, above all debug info.
//!
//! Every getter takes any node and answers "nothing" for a kind that lacks the field, so broken debug info is safe
//! to read.

use std::borrow::Cow;

use gimli::{DwAte, DwTag};
use inkwell::llvm_sys;

use super::{Value, ffi};

handle!(
    /// A node, a string or a wrapped value.
    Node,
    llvm_sys::LLVMOpaqueMetadata
);

/// The classes of `Metadata.def`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(u32)]
#[allow(dead_code, reason = "the shim constructs them")]
pub enum Kind {
    Other,
    String,
    Value,
    ArgList,
    Tuple,
    Location,
    Expression,
    GlobalVariableExpression,
    Subrange,
    Enumerator,
    BasicType,
    DerivedType,
    CompositeType,
    SubroutineType,
    StringType,
    SubrangeType,
    FixedPointType,
    File,
    Unit,
    Subprogram,
    Block,
    BlockFile,
    Namespace,
    Module,
    CommonBlock,
    TemplateTypeParameter,
    TemplateValueParameter,
    GlobalVariable,
    LocalVariable,
    Label,
    ImportedEntity,
    GenericSubrange,
    ObjCProperty,
    AssignId,
    Macro,
}

impl Kind {
    pub fn is_type(self) -> bool {
        use Kind::*;
        matches!(
            self,
            BasicType | DerivedType | CompositeType | SubroutineType | StringType | SubrangeType | FixedPointType
        )
    }

    pub fn is_local_scope(self) -> bool {
        matches!(self, Self::Subprogram | Self::Block | Self::BlockFile)
    }
}

/// A field that refers to other metadata.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(u32)]
pub enum Link {
    Scope,
    File,
    Name,
    /// Also a composite's identifier.
    LinkageName,
    Directory,
    /// The type of a variable, function or template parameter, or the base of a type.
    Type,
    /// A composite's elements, or a function type's result and parameters.
    Elements,
    TemplateParameters,
    Unit,
    Declaration,
    RetainedNodes,
    InlinedAt,
    /// A derived type's extra data, a template parameter's value or a subrange type's bias.
    Extra,
    Variable,
    Expression,
    Entity,
    Count,
    LowerBound,
    UpperBound,
    Stride,
    DataLocation,
    Discriminator,
    Producer,
    Enums,
    RetainedTypes,
    Globals,
    Imports,
    Macros,
    /// A file's embedded text.
    Source,
}

#[repr(u32)]
pub(super) enum Number {
    Tag,
    Line,
    Column,
    ScopeLine,
    Argument,
    Flags,
    Size,
    Offset,
    Encoding,
    AddressSpace,
    Language,
    IsDefinition,
    IsLocal,
    IsOptimized,
    IsInline,
    HasDynamicLayout,
}

bitflags::bitflags! {
    /// The flags of `DebugInfoFlags.def`.
    #[derive(Clone, Copy, PartialEq, Eq, Debug)]
    pub struct Flags: u32 {
        /// With [`Self::PROTECTED`] it means public.
        const PRIVATE = 1;
        const PROTECTED = 2;
        const FORWARD_DECLARATION = 1 << 2;
        const VIRTUAL = 1 << 5;
        const ARTIFICIAL = 1 << 6;
        const EXPLICIT = 1 << 7;
        const PROTOTYPED = 1 << 8;
        const OBJECT_POINTER = 1 << 10;
        const VECTOR = 1 << 11;
        const STATIC_MEMBER = 1 << 12;
        const LVALUE_REFERENCE = 1 << 13;
        const RVALUE_REFERENCE = 1 << 14;
        const BIT_FIELD = 1 << 19;
        const PASS_BY_VALUE = 1 << 22;
        const PASS_BY_REFERENCE = 1 << 23;
        const ENUM_CLASS = 1 << 24;
    }
}

/// The families of source languages that debug info treats differently.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Language {
    C,
    Cpp,
    Fortran,
    Python,
    Julia,
    Rust,
    D,
    Other,
}

/// All that a location says. Each instruction is asked for it, and one call is cheaper than four.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Spot<'m> {
    pub scope: Option<Node<'m>>,
    /// The call that the scope's function was inlined at.
    pub call: Option<Node<'m>>,
    pub line: u32,
    pub column: u32,
}

impl<'m> Node<'m> {
    pub fn spot(self) -> Spot<'m> {
        unsafe { ffi::disan_spot(self.raw()) }
    }

    pub fn kind(self) -> Kind {
        unsafe { ffi::disan_kind(self.raw()) }
    }

    pub fn link(self, link: Link) -> Option<Self> {
        Self::from_raw(unsafe { ffi::disan_link(self.raw(), link) })
    }

    /// The linked node, if it has the kind that belongs there.
    pub fn link_of_kind(self, link: Link, kind: Kind) -> Option<Self> {
        self.link(link).filter(|node| node.kind() == kind)
    }

    pub fn scope(self) -> Option<Self> {
        self.link(Link::Scope)
    }

    /// A location, and then the calls that it was inlined at, from the innermost.
    pub fn inlined_calls(self) -> impl Iterator<Item = Self> {
        /// Debug info that is not valid may lead in a circle.
        const MAX_CALLS: usize = 1024;
        std::iter::successors(Some(self), |call| call.link(Link::InlinedAt)).take(MAX_CALLS)
    }

    pub fn file(self) -> Option<Self> {
        self.link_of_kind(Link::File, Kind::File)
    }

    pub fn name(self) -> Cow<'m, str> {
        self.text(Link::Name)
    }

    /// A string field, which is empty if absent.
    pub fn text(self, link: Link) -> Cow<'m, str> {
        self.link(link).map_or(Cow::Borrowed(""), Self::as_text)
    }

    pub fn as_text(self) -> Cow<'m, str> {
        let bytes = self.bytes();
        // The strict check is many times faster, and C++ names are long.
        str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
    }

    /// The content of a string.
    pub fn bytes(self) -> &'m [u8] {
        unsafe { ffi::disan_string(self.raw()).get() }
    }

    /// The operands of a tuple or an argument list.
    pub fn operands(self) -> impl ExactSizeIterator<Item = Option<Self>> + Clone + use<'m> {
        // SAFETY: the shim's slice holds nullable pointers, and a node's number of operands never changes here.
        let operands: &[Option<Self>] = match self.kind() {
            Kind::Tuple | Kind::ArgList => unsafe { ffi::disan_operands(self.raw()).get() },
            _ => &[],
        };
        operands.iter().copied()
    }

    /// Every operand, of any kind of node.
    pub fn children(self) -> impl Iterator<Item = Self> {
        // SAFETY: as in `operands`. Changing an operand leaves the slice where it is.
        let operands: &[Option<Self>] = unsafe { ffi::disan_operands(self.raw()).get() };
        operands.iter().copied().flatten()
    }

    pub fn operand(self, index: usize) -> Option<Self> {
        self.operands().nth(index).flatten()
    }

    /// The nodes of a field that holds a list.
    pub fn list(self, link: Link) -> impl Iterator<Item = Self> + use<'m> {
        self.link(link).into_iter().flat_map(Self::operands).flatten()
    }

    /// The elements of an expression.
    pub fn elements(self) -> &'m [u64] {
        unsafe { ffi::disan_expression_elements(self.raw()).get() }
    }

    pub fn value(self) -> Option<Value<'m>> {
        Value::from_raw(unsafe { ffi::disan_metadata_value(self.raw()) })
    }

    pub fn integer(self) -> Option<u64> {
        self.value()?.integer()
    }

    /// An enumerator's value, if it has 64 bits at most.
    pub fn enumerator_value(self) -> Option<i128> {
        let (mut value, mut is_unsigned) = (0, false);
        let fits = self.kind() == Kind::Enumerator
            && unsafe { ffi::disan_enumerator_value(self.raw(), &raw mut value, &raw mut is_unsigned) };
        fits.then(|| if is_unsigned { value.into() } else { value.cast_signed().into() })
    }

    /// A number that LLVM stores in a field no wider than `T`.
    fn number<T: TryFrom<u64> + Default>(self, number: Number) -> T {
        T::try_from(unsafe { ffi::disan_number(self.raw(), number) }).unwrap_or_default()
    }

    pub fn tag(self) -> DwTag {
        DwTag(self.number(Number::Tag))
    }

    pub fn line(self) -> u32 {
        self.number(Number::Line)
    }

    pub fn column(self) -> u32 {
        self.number(Number::Column)
    }

    pub fn scope_line(self) -> u32 {
        self.number(Number::ScopeLine)
    }

    /// A parameter's number, from 1, or 0 for another variable.
    pub fn argument(self) -> u32 {
        self.number(Number::Argument)
    }

    pub fn flags(self) -> Flags {
        Flags::from_bits_retain(self.number(Number::Flags))
    }

    /// A type's own size in bits, which is 0 for a typedef or qualifier.
    pub fn size(self) -> u64 {
        self.number(Number::Size)
    }

    pub fn offset(self) -> u64 {
        self.number(Number::Offset)
    }

    pub fn encoding(self) -> DwAte {
        DwAte(self.number(Number::Encoding))
    }

    pub fn address_space(self) -> u32 {
        self.number(Number::AddressSpace)
    }

    pub fn language(self) -> Language {
        use gimli::constants::*;
        // The shim sets bit 16 for a code from DWARF 6's list of language names.
        let code: u32 = self.number(Number::Language);
        #[allow(non_upper_case_globals)]
        match u16::try_from(code).map(DwLang) {
            Ok(DW_LANG_C | DW_LANG_C89 | DW_LANG_C99 | DW_LANG_C11 | DW_LANG_C17 | DW_LANG_OpenCL) => Language::C,
            Ok(DW_LANG_C_plus_plus | DW_LANG_C_plus_plus_03 | DW_LANG_C_plus_plus_11 | DW_LANG_C_plus_plus_14) => {
                Language::Cpp
            }
            // The numbers are HIP, OpenCL C++, C++ for OpenCL and SYCL.
            Ok(DW_LANG_C_plus_plus_17 | DW_LANG_C_plus_plus_20 | DwLang(0x30 | 0x37..=0x39)) => Language::Cpp,
            Ok(DW_LANG_Fortran77 | DW_LANG_Fortran90 | DW_LANG_Fortran95) => Language::Fortran,
            Ok(DW_LANG_Fortran03 | DW_LANG_Fortran08 | DW_LANG_Fortran18) => Language::Fortran,
            Ok(DW_LANG_Python) => Language::Python,
            Ok(DW_LANG_Julia) => Language::Julia,
            Ok(DW_LANG_Rust) => Language::Rust,
            Ok(DW_LANG_D) => Language::D,
            Ok(_) => Language::Other,
            Err(_) => match code & 0xFFFF {
                0x03 | 0x14 => Language::C,
                0x04 | 0x23..=0x25 => Language::Cpp,
                0x09 => Language::Fortran,
                _ => Language::Other,
            },
        }
    }

    pub fn is_definition(self) -> bool {
        self.number::<u8>(Number::IsDefinition) != 0
    }

    pub fn is_local_to_unit(self) -> bool {
        self.number::<u8>(Number::IsLocal) != 0
    }

    pub fn is_optimized(self) -> bool {
        self.number::<u8>(Number::IsOptimized) != 0
    }

    /// Whether a namespace is an inline one.
    pub fn is_inline(self) -> bool {
        self.number::<u8>(Number::IsInline) != 0
    }

    /// Whether a type's size or offset is known only at run time.
    pub fn has_dynamic_layout(self) -> bool {
        self.number::<u8>(Number::HasDynamicLayout) != 0
    }

    /// The full path of a file node.
    pub fn path(self) -> String {
        let (directory, name) = (self.text(Link::Directory), self.name());
        let is_absolute =
            name.starts_with(['/', '\\']) || name.get(1..3).is_some_and(|rest| [":\\", ":/"].contains(&rest));
        if directory.is_empty() || is_absolute {
            name.into_owned()
        } else {
            format!("{}/{name}", directory.trim_end_matches('/'))
        }
    }
}
