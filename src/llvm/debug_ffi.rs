//! Declarations of the functions in `debug.cpp`.

use std::ffi::c_void;

use inkwell::llvm_sys::prelude::{LLVMMetadataRef, LLVMModuleRef, LLVMValueRef};

use super::metadata::{Kind, Link, Number, Spot};
use super::record::RecordKind;
use super::slice::Slice;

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

unsafe extern "C" {
    pub fn disan_kind(node: LLVMMetadataRef) -> Kind;
    pub fn disan_link(node: LLVMMetadataRef, link: Link) -> LLVMMetadataRef;
    pub fn disan_number(node: LLVMMetadataRef, number: Number) -> u64;
    pub fn disan_spot<'m>(location: LLVMMetadataRef) -> Spot<'m>;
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
    pub fn disan_forget_name(value: LLVMValueRef);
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
    pub fn disan_free_records(function: LLVMValueRef);
    pub fn disan_record_set_location(record: RecordRef, location: LLVMMetadataRef);
    pub fn disan_record_append(record: RecordRef, before: LLVMValueRef);
    pub fn disan_record_detach(record: RecordRef);
    pub fn disan_record_free(record: RecordRef);
}
