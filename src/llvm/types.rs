//! Types of values.

use std::ffi::CStr;
use std::fmt;

use inkwell::llvm_sys::{self, LLVMTypeKind, core};

use super::load::take_message;

handle!(
    /// A type.
    Type,
    llvm_sys::LLVMType
);

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum FloatKind {
    Half,
    BFloat,
    Single,
    Double,
}

impl FloatKind {
    pub fn bits(self) -> u32 {
        match self {
            Self::Half | Self::BFloat => 16,
            Self::Single => 32,
            Self::Double => 64,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum TypeKind<'m> {
    Void,
    Int(u32),
    Float(FloatKind),
    /// With its address space.
    Pointer(u32),
    Vector(Type<'m>, u32),
    Array(Type<'m>, u64),
    Struct,
    /// A target extension type, with its name.
    Target(&'m [u8]),
    /// A function, label, token or metadata type, or a float or vector that no SPIR target has.
    Other,
}

impl<'m> Type<'m> {
    #[inline]
    pub fn kind(self) -> TypeKind<'m> {
        let raw = self.raw();
        let element = || Self::present(unsafe { core::LLVMGetElementType(raw) });
        unsafe {
            match core::LLVMGetTypeKind(raw) {
                LLVMTypeKind::LLVMVoidTypeKind => TypeKind::Void,
                LLVMTypeKind::LLVMIntegerTypeKind => TypeKind::Int(core::LLVMGetIntTypeWidth(raw)),
                LLVMTypeKind::LLVMHalfTypeKind => TypeKind::Float(FloatKind::Half),
                LLVMTypeKind::LLVMBFloatTypeKind => TypeKind::Float(FloatKind::BFloat),
                LLVMTypeKind::LLVMFloatTypeKind => TypeKind::Float(FloatKind::Single),
                LLVMTypeKind::LLVMDoubleTypeKind => TypeKind::Float(FloatKind::Double),
                LLVMTypeKind::LLVMPointerTypeKind => TypeKind::Pointer(core::LLVMGetPointerAddressSpace(raw)),
                LLVMTypeKind::LLVMVectorTypeKind => TypeKind::Vector(element(), core::LLVMGetVectorSize(raw)),
                LLVMTypeKind::LLVMArrayTypeKind => TypeKind::Array(element(), core::LLVMGetArrayLength2(raw)),
                LLVMTypeKind::LLVMStructTypeKind => TypeKind::Struct,
                LLVMTypeKind::LLVMTargetExtTypeKind => {
                    TypeKind::Target(CStr::from_ptr(core::LLVMGetTargetExtTypeName(raw)).to_bytes())
                }
                _ => TypeKind::Other,
            }
        }
    }

    pub fn is_pointer(self) -> bool {
        unsafe { core::LLVMGetTypeKind(self.raw()) == LLVMTypeKind::LLVMPointerTypeKind }
    }

    pub fn is_vector(self) -> bool {
        unsafe { core::LLVMGetTypeKind(self.raw()) == LLVMTypeKind::LLVMVectorTypeKind }
    }

    pub fn is_sized(self) -> bool {
        unsafe { core::LLVMTypeIsSized(self.raw()) != 0 }
    }

    fn is_struct(self) -> bool {
        self.kind() == TypeKind::Struct
    }

    pub fn field(self, index: u32) -> Option<Self> {
        let exists = self.is_struct() && index < unsafe { core::LLVMCountStructElementTypes(self.raw()) };
        exists.then(|| Self::present(unsafe { core::LLVMStructGetTypeAtIndex(self.raw(), index) }))
    }

    pub fn fields(self) -> impl Iterator<Item = Self> {
        (0..).map_while(move |index| self.field(index))
    }

    pub fn is_packed(self) -> bool {
        self.is_struct() && unsafe { core::LLVMIsPackedStruct(self.raw()) != 0 }
    }

    pub fn struct_name(self) -> Option<&'m [u8]> {
        let name = self.is_struct().then(|| unsafe { core::LLVMGetStructName(self.raw()) })?;
        (!name.is_null()).then(|| unsafe { CStr::from_ptr(name) }.to_bytes())
    }

    /// The type and integer parameters of a target extension type.
    pub fn target_parameters(self) -> (Vec<Self>, Vec<u32>) {
        let TypeKind::Target(_) = self.kind() else { return Default::default() };
        let raw = self.raw();
        unsafe {
            let types = 0..core::LLVMGetTargetExtTypeNumTypeParams(raw);
            let integers = 0..core::LLVMGetTargetExtTypeNumIntParams(raw);
            (
                types.map(|index| Self::present(core::LLVMGetTargetExtTypeTypeParam(raw, index))).collect(),
                integers.map(|index| core::LLVMGetTargetExtTypeIntParam(raw, index)).collect(),
            )
        }
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&unsafe { take_message(core::LLVMPrintTypeToString(self.raw())) })
    }
}
