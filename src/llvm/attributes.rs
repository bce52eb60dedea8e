//! The attributes of functions and of calls.

use inkwell::llvm_sys::{self, core, prelude::LLVMAttributeRef};

use super::{Function, Instruction, Opcode, Type, ffi};

/// Where on a function or a call an attribute sits.
#[derive(Clone, Copy)]
pub enum Place {
    Function,
    Result,
    Parameter(u32),
}

/// What has attributes.
#[derive(Clone, Copy)]
pub enum Bearer<'m> {
    Function(Function<'m>),
    Call(Instruction<'m>),
}

impl<'m> Bearer<'m> {
    fn find(self, place: Place, name: &str) -> Option<LLVMAttributeRef> {
        let index = match place {
            Place::Function => llvm_sys::LLVMAttributeFunctionIndex,
            Place::Result => llvm_sys::LLVMAttributeReturnIndex,
            Place::Parameter(index) => index + 1,
        };
        let (text, length) = (name.as_ptr().cast(), name.len().try_into().ok()?);
        let attribute = unsafe {
            match (self, core::LLVMGetEnumAttributeKindForName(text, name.len())) {
                (Self::Call(call), _) if call.opcode() != Opcode::Call => return None,
                (Self::Call(call), 0) => core::LLVMGetCallSiteStringAttribute(call.0.raw(), index, text, length),
                (Self::Call(call), kind) => core::LLVMGetCallSiteEnumAttribute(call.0.raw(), index, kind),
                (Self::Function(function), 0) => {
                    core::LLVMGetStringAttributeAtIndex(function.0.raw(), index, text, length)
                }
                (Self::Function(function), kind) => core::LLVMGetEnumAttributeAtIndex(function.0.raw(), index, kind),
            }
        };
        (!attribute.is_null()).then_some(attribute)
    }

    pub fn has(self, place: Place, name: &str) -> bool {
        self.find(place, name).is_some()
    }

    /// The number of an attribute such as `align`.
    pub fn number(self, place: Place, name: &str) -> Option<u64> {
        let attribute = self.find(place, name)?;
        unsafe { (core::LLVMIsEnumAttribute(attribute) != 0).then(|| core::LLVMGetEnumAttributeValue(attribute)) }
    }

    /// The type of an attribute such as `byval`.
    pub fn ty(self, place: Place, name: &str) -> Option<Type<'m>> {
        let attribute = self.find(place, name).filter(|&found| unsafe { core::LLVMIsTypeAttribute(found) != 0 })?;
        Some(Type::present(unsafe { core::LLVMGetTypeAttributeValue(attribute) }))
    }

    /// The value of a string attribute.
    pub fn text(self, place: Place, name: &str) -> Option<&'m str> {
        let attribute = self.find(place, name).filter(|&found| unsafe { core::LLVMIsStringAttribute(found) != 0 })?;
        let mut length = 0;
        let text = unsafe { core::LLVMGetStringAttributeValue(attribute, &raw mut length) };
        str::from_utf8(unsafe { ffi::slice(text.cast(), length as usize) }).ok()
    }
}

impl<'m> Function<'m> {
    pub fn has_attribute(self, place: Place, name: &str) -> bool {
        Bearer::Function(self).has(place, name)
    }

    pub fn attribute_number(self, place: Place, name: &str) -> Option<u64> {
        Bearer::Function(self).number(place, name)
    }

    pub fn attribute_type(self, place: Place, name: &str) -> Option<Type<'m>> {
        Bearer::Function(self).ty(place, name)
    }
}

impl<'m> Instruction<'m> {
    pub fn argument_alignment(self, argument: u32) -> Option<u64> {
        Bearer::Call(self).number(Place::Parameter(argument), "align")
    }

    /// The value of a call's string attribute.
    pub fn attribute_text(self, name: &str) -> Option<&'m str> {
        Bearer::Call(self).text(Place::Function, name)
    }
}
