//! What functions and global variables have in common, and what only variables have.

use std::ffi::CStr;

use inkwell::llvm_sys::{LLVMLinkage, LLVMUnnamedAddr, core};

use super::load::take_message;
use super::{Type, Value, ValueKind, ffi};

/// A global variable, a function or an alias.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Global<'m>(pub(super) Value<'m>);

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Linkage {
    /// Not visible outside the module.
    Local,
    /// A copy, for inlining, of a definition that lives elsewhere.
    AvailableExternally,
    /// One of several equal definitions.
    LinkOnce,
    External,
}

impl<'m> Global<'m> {
    pub fn value(self) -> Value<'m> {
        self.0
    }

    pub fn is_declaration(self) -> bool {
        unsafe { core::LLVMIsDeclaration(self.0.raw()) != 0 }
    }

    pub fn linkage(self) -> Linkage {
        match unsafe { core::LLVMGetLinkage(self.0.raw()) } {
            LLVMLinkage::LLVMInternalLinkage | LLVMLinkage::LLVMPrivateLinkage => Linkage::Local,
            LLVMLinkage::LLVMAvailableExternallyLinkage => Linkage::AvailableExternally,
            LLVMLinkage::LLVMLinkOnceODRLinkage => Linkage::LinkOnce,
            _ => Linkage::External,
        }
    }

    /// The linkage as LLVM text has it.
    pub fn linkage_name(self) -> &'static str {
        use LLVMLinkage::*;
        match unsafe { core::LLVMGetLinkage(self.0.raw()) } {
            LLVMExternalLinkage => "external",
            LLVMAvailableExternallyLinkage => "available_externally",
            LLVMLinkOnceAnyLinkage => "linkonce",
            LLVMLinkOnceODRLinkage => "linkonce_odr",
            LLVMWeakAnyLinkage => "weak",
            LLVMWeakODRLinkage => "weak_odr",
            LLVMAppendingLinkage => "appending",
            LLVMInternalLinkage => "internal",
            LLVMPrivateLinkage => "private",
            LLVMExternalWeakLinkage => "extern_weak",
            LLVMCommonLinkage => "common",
            _ => "obsolete",
        }
    }

    pub fn is_thread_local(self) -> bool {
        self.is_variable() && unsafe { core::LLVMIsThreadLocal(self.0.raw()) != 0 }
    }

    /// Whether a program may rely on its address being unlike any other.
    pub fn has_significant_address(self) -> bool {
        unsafe { core::LLVMGetUnnamedAddress(self.0.raw()) == LLVMUnnamedAddr::LLVMNoUnnamedAddr }
    }

    pub fn value_type(self) -> Type<'m> {
        Type::present(unsafe { core::LLVMGlobalGetValueType(self.0.raw()) })
    }

    pub fn alignment(self) -> u32 {
        unsafe { core::LLVMGetAlignment(self.0.raw()) }
    }

    /// Whether it only carries information for LLVM itself, as `llvm.used` and annotation strings do.
    pub fn is_compiler_data(self) -> bool {
        let section = unsafe { core::LLVMGetSection(self.0.raw()) };
        self.0.name().starts_with(b"llvm.")
            || !section.is_null() && unsafe { CStr::from_ptr(section) } == c"llvm.metadata"
    }

    /// The value of a string attribute, which is empty if it has none.
    pub fn attribute_text(self, name: &str) -> Option<&'m [u8]> {
        let mut value = ffi::Slice::EMPTY;
        unsafe {
            ffi::disan_string_attribute(self.0.raw(), name.as_ptr(), name.len(), &raw mut value).then(|| value.get())
        }
    }

    /// Each attribute as LLVM prints it, or for a string attribute its name and its value.
    pub fn attributes(self) -> impl Iterator<Item = (String, String)> {
        (0..).map_while(move |index| {
            let (mut name, mut value) = (std::ptr::null_mut(), ffi::Slice::EMPTY);
            unsafe {
                ffi::disan_attribute_at(self.0.raw(), index, &raw mut name, &raw mut value)
                    .then(|| (take_message(name), String::from_utf8_lossy(value.get()).into_owned()))
            }
        })
    }

    fn is_variable(self) -> bool {
        matches!(self.0.kind(), ValueKind::Variable(_))
    }

    pub fn initializer(self) -> Option<Value<'m>> {
        self.is_variable().then(|| Value::from_raw(unsafe { core::LLVMGetInitializer(self.0.raw()) }))?
    }

    pub fn is_constant(self) -> bool {
        self.is_variable() && unsafe { core::LLVMIsGlobalConstant(self.0.raw()) != 0 }
    }
}
