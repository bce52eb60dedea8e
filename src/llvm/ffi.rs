//! Declarations of the functions in `shim.cpp`.

use std::ffi::{c_char, c_void};

use inkwell::llvm_sys::prelude::{LLVMBasicBlockRef, LLVMMetadataRef, LLVMModuleRef, LLVMValueRef};

use super::metadata::{Kind, Link, Number};
use super::record::RecordKind;

#[repr(C)]
pub struct Slice {
    data: *const c_void,
    length: usize,
}

impl Slice {
    pub const EMPTY: Self = Self { data: std::ptr::null(), length: 0 };

    /// # Safety
    /// The slice holds `T`s that stay unchanged for `'a`.
    pub unsafe fn get<'a, T>(self) -> &'a [T] {
        unsafe { slice(self.data.cast(), self.length) }
    }
}

/// Like `from_raw_parts`, but takes the null pointer that LLVM gives for an empty range.
///
/// # Safety
/// As for [`std::slice::from_raw_parts`], unless `length` is 0.
pub unsafe fn slice<'a, T>(data: *const T, length: usize) -> &'a [T] {
    if length == 0 { &[] } else { unsafe { std::slice::from_raw_parts(data, length) } }
}

#[repr(C)]
pub struct RawRecordFields {
    pub kind: RecordKind,
    pub subject: LLVMMetadataRef,
    pub operand: LLVMMetadataRef,
    pub expression: LLVMMetadataRef,
    pub location: LLVMMetadataRef,
    pub address: LLVMMetadataRef,
    pub address_expression: LLVMMetadataRef,
    pub assign_id: LLVMMetadataRef,
}

pub type RecordRef = *mut c_void;
pub type DominatorsRef = *mut c_void;

unsafe extern "C" {
    pub fn disan_verify(module: LLVMModuleRef, broken_debug_info: *mut bool, message: *mut *mut c_char) -> bool;
    pub fn disan_demangle(name: *const u8, length: usize) -> *mut c_char;
    pub fn disan_module_flag(module: LLVMModuleRef, name: *const u8, length: usize) -> LLVMMetadataRef;
    pub fn disan_named_metadata(module: LLVMModuleRef, name: *const u8, length: usize, index: u32) -> LLVMMetadataRef;

    pub fn disan_constant_word(value: LLVMValueRef, index: u32) -> u64;
    pub fn disan_strip_offsets(pointer: LLVMValueRef, module: LLVMModuleRef, offset: *mut i64) -> LLVMValueRef;
    pub fn disan_attachment(value: LLVMValueRef, name: *const u8, length: usize, index: u32) -> LLVMMetadataRef;
    pub fn disan_set_attachment(value: LLVMValueRef, name: *const u8, length: usize, node: LLVMMetadataRef);
    pub fn disan_sync_scope(instruction: LLVMValueRef) -> Slice;
    pub fn disan_string_attribute(global: LLVMValueRef, name: *const u8, length: usize, value: *mut Slice) -> bool;
    pub fn disan_attribute_at(global: LLVMValueRef, index: u32, name: *mut *mut c_char, value: *mut Slice) -> bool;
    pub fn disan_attachment_at(global: LLVMValueRef, index: u32, name: *mut Slice) -> LLVMMetadataRef;
    pub fn disan_accesses_no_memory(function: LLVMValueRef) -> bool;
    pub fn disan_only_reads_memory(function: LLVMValueRef) -> bool;
    pub fn disan_is_not_captured(argument: LLVMValueRef) -> bool;
    pub fn disan_switch_case(instruction: LLVMValueRef, index: u32) -> LLVMValueRef;
    pub fn disan_has_attachments(instruction: LLVMValueRef) -> bool;
    pub fn disan_location(instruction: LLVMValueRef) -> LLVMMetadataRef;

    pub fn disan_dominators_new(function: LLVMValueRef) -> DominatorsRef;
    pub fn disan_dominators_free(tree: DominatorsRef);
    pub fn disan_dominates(tree: DominatorsRef, value: LLVMValueRef, user: LLVMValueRef) -> bool;
    pub fn disan_block_dominates(tree: DominatorsRef, a: LLVMBasicBlockRef, b: LLVMBasicBlockRef) -> bool;
    pub fn disan_is_reachable(tree: DominatorsRef, block: LLVMBasicBlockRef) -> bool;
    pub fn disan_immediate_dominator(tree: DominatorsRef, block: LLVMBasicBlockRef) -> LLVMBasicBlockRef;

    pub fn disan_kind(node: LLVMMetadataRef) -> Kind;
    pub fn disan_link(node: LLVMMetadataRef, link: Link) -> LLVMMetadataRef;
    pub fn disan_number(node: LLVMMetadataRef, number: Number) -> u64;
    pub fn disan_string(node: LLVMMetadataRef) -> Slice;
    pub fn disan_operands(node: LLVMMetadataRef) -> Slice;
    pub fn disan_expression_elements(node: LLVMMetadataRef) -> Slice;
    pub fn disan_metadata_value(node: LLVMMetadataRef) -> LLVMValueRef;
    pub fn disan_enumerator_value(node: LLVMMetadataRef, value: *mut u64, is_unsigned: *mut bool) -> bool;
    pub fn disan_expression_new(module: LLVMModuleRef, elements: *const u64, length: usize) -> LLVMMetadataRef;

    pub fn disan_replace_operand(node: LLVMMetadataRef, old: LLVMMetadataRef, new: LLVMMetadataRef);
    pub fn disan_replace_unit(module: LLVMModuleRef, old: LLVMMetadataRef, new: LLVMMetadataRef);
    pub fn disan_has_name_table(unit: LLVMMetadataRef) -> bool;
    pub fn disan_emits_sections(unit: LLVMMetadataRef) -> bool;
    pub fn disan_plain_unit(unit: LLVMMetadataRef, directives_only: bool) -> LLVMMetadataRef;
    pub fn disan_subrange_new(
        module: LLVMModuleRef,
        count: LLVMMetadataRef,
        lower_bound: LLVMMetadataRef,
    ) -> LLVMMetadataRef;
    pub fn disan_basic_type_new(
        module: LLVMModuleRef,
        name: *const u8,
        length: usize,
        bits: u64,
        encoding: u32,
    ) -> LLVMMetadataRef;
    pub fn disan_namespace_new(module: LLVMModuleRef, scope: LLVMMetadataRef, name: LLVMMetadataRef)
    -> LLVMMetadataRef;
    pub fn disan_type_new(
        module: LLVMModuleRef,
        tag: u32,
        name: LLVMMetadataRef,
        file: LLVMMetadataRef,
        line: u32,
        scope: LLVMMetadataRef,
        base: LLVMMetadataRef,
        bits: u64,
        elements: LLVMMetadataRef,
    ) -> LLVMMetadataRef;
    pub fn disan_add_debug_node(global: LLVMValueRef, node: LLVMMetadataRef);

    pub fn disan_first_record(instruction: LLVMValueRef) -> RecordRef;
    pub fn disan_next_record(record: RecordRef) -> RecordRef;
    pub fn disan_record_fields(record: RecordRef, fields: *mut RawRecordFields);
    pub fn disan_record_new(
        declare: bool,
        operand: LLVMValueRef,
        variable: LLVMMetadataRef,
        expression: LLVMMetadataRef,
        location: LLVMMetadataRef,
    ) -> RecordRef;
    pub fn disan_record_set_expression(record: RecordRef, expression: LLVMMetadataRef);
    pub fn disan_record_set_location(record: RecordRef, location: LLVMMetadataRef);
    pub fn disan_record_append(record: RecordRef, before: LLVMValueRef);
    pub fn disan_record_detach(record: RecordRef);
    pub fn disan_record_free(record: RecordRef);
}
