//! A module as a whole: its target, its lists of functions and globals, and the verifier.

use std::ffi::CStr;
use std::{iter, ptr};

use inkwell::llvm_sys::{self, core, debuginfo, prelude::LLVMContextRef, target};

use super::function::KERNEL_CONVENTION;
use super::stack::with_large_stack;
use super::{AttachmentKind, Function, Global, Instruction, Kind, Node, Type, Value, ffi};

handle!(
    /// A borrowed module.
    Module,
    llvm_sys::LLVMModule
);

/// How much of the verifier's text is read.
const COMPLAINT_BYTES: usize = 600;

/// What LLVM's verifier says, with its first complaint.
pub enum Verdict {
    Valid,
    BrokenDebugInfo(String),
    BrokenCode(String),
}

impl<'m> Module<'m> {
    pub fn new(module: &'m inkwell::module::Module<'_>) -> Self {
        Self::present(module.as_mut_ptr())
    }

    pub(super) fn context(self) -> LLVMContextRef {
        unsafe { core::LLVMGetModuleContext(self.raw()) }
    }

    fn layout(self) -> target::LLVMTargetDataRef {
        unsafe { target::LLVMGetModuleDataLayout(self.raw()) }
    }

    pub fn triple(self) -> String {
        unsafe { CStr::from_ptr(core::LLVMGetTarget(self.raw())) }.to_string_lossy().into_owned()
    }

    pub fn has_data_layout(self) -> bool {
        unsafe { !CStr::from_ptr(core::LLVMGetDataLayoutStr(self.raw())).is_empty() }
    }

    pub fn set_data_layout(self, layout: &CStr) {
        unsafe { core::LLVMSetDataLayout(self.raw(), layout.as_ptr()) }
    }

    pub fn verify(self) -> Verdict {
        let calls = self.functions().filter(|function| function.is_kernel()).flat_map(Function::calls);
        as_ordinary(calls, || with_large_stack(|| self.verdict()))
    }

    fn verdict(self) -> Verdict {
        let mut broken_debug_info = false;
        let broken_code = unsafe { ffi::disan_verify(self.raw(), &raw mut broken_debug_info) };
        if !broken_code && !broken_debug_info {
            return Verdict::Valid;
        }
        if broken_code {
            // Otherwise the first complaint may be about debug info, which is not why the module is refused.
            self.strip_debug_info();
        }
        let mut excerpt = [0; COMPLAINT_BYTES];
        let length = unsafe { ffi::disan_complaints(self.raw(), excerpt.as_mut_ptr(), excerpt.len()) };
        let text = String::from_utf8_lossy(&excerpt[..length]);
        let mut lines = text.lines().map(str::trim);
        let complaint = lines.next().unwrap_or_default().to_owned();
        match lines.next() {
            Some(subject) if broken_code => Verdict::BrokenCode(format!("{complaint} ({subject})")),
            _ if broken_code => Verdict::BrokenCode(complaint),
            _ => Verdict::BrokenDebugInfo(complaint),
        }
    }

    pub fn functions(self) -> impl Iterator<Item = Function<'m>> {
        let first = Value::from_raw(unsafe { core::LLVMGetFirstFunction(self.raw()) });
        iter::successors(first, |last| Value::from_raw(unsafe { core::LLVMGetNextFunction(last.raw()) })).map(Function)
    }

    /// The functions that have a body.
    pub fn definitions(self) -> impl Iterator<Item = Function<'m>> {
        self.functions().filter(|function| !function.global().is_declaration())
    }

    pub fn variables(self) -> impl Iterator<Item = Global<'m>> {
        let first = Value::from_raw(unsafe { core::LLVMGetFirstGlobal(self.raw()) });
        iter::successors(first, |last| Value::from_raw(unsafe { core::LLVMGetNextGlobal(last.raw()) })).map(Global)
    }

    pub fn aliases(self) -> impl Iterator<Item = Global<'m>> {
        let first = Value::from_raw(unsafe { core::LLVMGetFirstGlobalAlias(self.raw()) });
        iter::successors(first, |last| Value::from_raw(unsafe { core::LLVMGetNextGlobalAlias(last.raw()) })).map(Global)
    }

    pub fn variable(self, name: &CStr) -> Option<Global<'m>> {
        Value::from_raw(unsafe { core::LLVMGetNamedGlobal(self.raw(), name.as_ptr()) }).map(Global)
    }

    pub fn has_assembly(self) -> bool {
        let mut length = 0;
        unsafe { core::LLVMGetModuleInlineAsm(self.raw(), &raw mut length) };
        length > 0
    }

    pub fn is_big_endian(self) -> bool {
        unsafe { target::LLVMByteOrder(self.layout()) == target::LLVMByteOrdering::LLVMBigEndian }
    }

    /// The name of a kind of attachment, as [`Value::all_attachments`] gives it.
    pub fn name_of(self, kind: AttachmentKind) -> &'m [u8] {
        unsafe { ffi::disan_kind_name(self.raw(), kind.0).get() }
    }

    pub fn attachment_kind(self, name: &'static str) -> AttachmentKind {
        let length = name.len().try_into().unwrap_or(0);
        AttachmentKind(unsafe { core::LLVMGetMDKindIDInContext(self.context(), name.as_ptr().cast(), length) })
    }

    /// The name of each list of nodes that the module has.
    pub fn metadata_names(self) -> impl Iterator<Item = &'m [u8]> {
        let present = |list: llvm_sys::prelude::LLVMNamedMDNodeRef| (!list.is_null()).then_some(list);
        let first = present(unsafe { core::LLVMGetFirstNamedMetadata(self.raw()) });
        iter::successors(first, move |&last| present(unsafe { core::LLVMGetNextNamedMetadata(last) })).map(|list| {
            let mut length = 0;
            unsafe { ffi::slice(core::LLVMGetNamedMetadataName(list, &raw mut length).cast(), length) }
        })
    }

    pub fn named_metadata(self, name: &'static str) -> impl Iterator<Item = Node<'m>> {
        (0..).map_while(move |index| {
            Node::from_raw(unsafe { ffi::disan_named_metadata(self.raw(), name.as_ptr(), name.len(), index) })
        })
    }

    pub fn units(self) -> impl Iterator<Item = Node<'m>> {
        self.named_metadata("llvm.dbg.cu").filter(|node| node.kind() == Kind::Unit)
    }

    pub fn flag(self, name: &str) -> Option<u64> {
        Node::from_raw(unsafe { ffi::disan_module_flag(self.raw(), name.as_ptr(), name.len()) })?.integer()
    }

    pub fn pointer_bits(self, address_space: u32) -> u32 {
        8 * unsafe { target::LLVMPointerSizeForAS(self.layout(), address_space) }
    }

    /// The width of a value of this type, or 0 if it has none.
    pub fn bits_of(self, ty: Type<'m>) -> u64 {
        if ty.is_sized() { unsafe { target::LLVMSizeOfTypeInBits(self.layout(), ty.raw()) } } else { 0 }
    }

    /// The distance in bytes between elements of this type in an array.
    pub fn stride_of(self, ty: Type<'m>) -> u64 {
        if ty.is_sized() { unsafe { target::LLVMABISizeOfType(self.layout(), ty.raw()) } } else { 0 }
    }

    pub fn alignment_of(self, ty: Type<'m>) -> u32 {
        if ty.is_sized() { unsafe { target::LLVMABIAlignmentOfType(self.layout(), ty.raw()) } } else { 1 }
    }

    /// The offset in bytes of a struct's field, or 0 if there is no such field.
    pub fn offset_of(self, structure: Type<'m>, field: u32) -> u64 {
        let exists = structure.is_sized() && structure.field(field).is_some();
        if exists { unsafe { target::LLVMOffsetOfElement(self.layout(), structure.raw(), field) } } else { 0 }
    }

    /// Looks through casts and constant offsets to the pointer that they start from.
    pub fn strip_offsets(self, pointer: Value<'m>) -> (Value<'m>, i64) {
        if !pointer.ty().is_pointer() {
            return (pointer, 0);
        }
        let mut offset = 0;
        let base = Value::present(unsafe { ffi::disan_strip_offsets(pointer.raw(), self.raw(), &raw mut offset) });
        (base, offset)
    }

    pub fn int_type(self, bits: u32) -> Type<'m> {
        Type::present(unsafe { core::LLVMIntTypeInContext(self.context(), bits) })
    }

    /// An integer constant of 1 to 64 bits.
    pub fn int(self, bits: u32, value: u64) -> Value<'m> {
        let value = value & (u64::MAX >> 64_u32.saturating_sub(bits));
        Value::present(unsafe { core::LLVMConstInt(self.int_type(bits).raw(), value, 0) })
    }

    /// The operand of a record that ends a location.
    pub fn undefined(self) -> Value<'m> {
        Value::present(unsafe { core::LLVMGetUndef(self.int_type(32).raw()) })
    }

    pub fn expression(self, elements: &[u64]) -> Node<'m> {
        Node::present(unsafe { ffi::disan_expression_new(self.raw(), elements.as_ptr(), elements.len()) })
    }

    /// A location at line 0 of `scope`.
    pub fn line_zero(self, scope: Node<'m>) -> Node<'m> {
        Node::present(unsafe {
            debuginfo::LLVMDIBuilderCreateDebugLocation(self.context(), 0, 0, scope.raw(), ptr::null_mut())
        })
    }
}

impl Function<'_> {
    /// Whether LLVM's verifier finds no fault in the function, or in any metadata that it leads to.
    pub fn is_flawless(self) -> bool {
        as_ordinary(self.instructions(), || unsafe { !ffi::disan_verify_function(self.value().raw()) })
    }
}

/// Up to LLVM 20 one kernel could call another. The verifier is shown such calls as ordinary ones.
fn as_ordinary<'m, T>(candidates: impl Iterator<Item = Instruction<'m>>, verify: impl FnOnce() -> T) -> T {
    let calls: Vec<_> = candidates.filter(|call| call.convention() == Some(KERNEL_CONVENTION)).collect();
    let set = |convention| {
        calls.iter().for_each(|call| unsafe { core::LLVMSetInstructionCallConv(call.value().raw(), convention) })
    };
    set(llvm_sys::LLVMCallConv::LLVMSPIRFUNCCallConv as u32);
    let verdict = verify();
    set(KERNEL_CONVENTION);
    verdict
}
