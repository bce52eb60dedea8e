//! Declarations of the functions in `code.cpp`.

use std::ffi::{c_char, c_void};

use inkwell::llvm_sys::LLVMOpcode;
use inkwell::llvm_sys::prelude::{LLVMBasicBlockRef, LLVMContextRef, LLVMMetadataRef, LLVMModuleRef, LLVMValueRef};

pub use super::debug_ffi::*;
pub use super::slice::{Slice, slice};

pub type CyclesRef = *mut c_void;
pub type DominatorsRef = *mut c_void;

unsafe extern "C" {
    pub fn disan_open(context: LLVMContextRef, bytes: *const u8, length: usize) -> LLVMModuleRef;
    pub fn disan_read_function(function: LLVMValueRef) -> bool;
    pub fn disan_read_rest(module: LLVMModuleRef) -> bool;
    pub fn disan_abandon(module: LLVMModuleRef);
    pub fn disan_remove_attachments(function: LLVMValueRef, kind: u32);
    pub fn disan_verify_function(function: LLVMValueRef) -> bool;
    pub fn disan_verify(module: LLVMModuleRef, broken_debug_info: *mut bool) -> bool;
    pub fn disan_complaints(module: LLVMModuleRef, text: *mut u8, capacity: usize) -> usize;
    pub fn disan_kind_name(module: LLVMModuleRef, kind: u32) -> Slice;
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
    pub fn disan_attribute_list(value: LLVMValueRef) -> *const c_void;
    pub fn disan_each_attribute(value: LLVMValueRef, names: *mut c_void, add: unsafe extern "C" fn(*mut c_void, Slice));
    pub fn disan_each_attachment(
        value: LLVMValueRef,
        list: *mut c_void,
        add: unsafe extern "C" fn(*mut c_void, u32, LLVMMetadataRef),
    );
    pub fn disan_bundle_tag(call: LLVMValueRef, index: u32) -> Slice;
    pub fn disan_as_metadata(value: LLVMValueRef) -> LLVMMetadataRef;
    pub fn disan_accesses_no_memory(function: LLVMValueRef) -> bool;
    pub fn disan_only_reads_memory(function: LLVMValueRef) -> bool;
    pub fn disan_is_not_captured(argument: LLVMValueRef) -> bool;
    pub fn disan_switch_case(instruction: LLVMValueRef, index: u32) -> LLVMValueRef;
    pub fn disan_has_attachments(instruction: LLVMValueRef) -> bool;
    pub fn disan_operand(user: LLVMValueRef, index: u32) -> LLVMValueRef;
    pub fn disan_drop_operands(user: LLVMValueRef);
    pub fn disan_next(instruction: LLVMValueRef) -> LLVMValueRef;
    pub fn disan_opcode(operation: LLVMValueRef) -> LLVMOpcode;
    pub fn disan_location(instruction: LLVMValueRef) -> LLVMMetadataRef;

    pub fn disan_cycles_new(function: LLVMValueRef) -> CyclesRef;
    pub fn disan_cycles_free(cycles: CyclesRef);
    pub fn disan_is_in_cycle(cycles: CyclesRef, block: LLVMBasicBlockRef) -> bool;

    pub fn disan_dominators_new(function: LLVMValueRef) -> DominatorsRef;
    pub fn disan_dominators_free(tree: DominatorsRef);
    pub fn disan_dominates(tree: DominatorsRef, value: LLVMValueRef, user: LLVMValueRef) -> bool;
    pub fn disan_block_dominates(tree: DominatorsRef, a: LLVMBasicBlockRef, b: LLVMBasicBlockRef) -> bool;
    pub fn disan_is_reachable(tree: DominatorsRef, block: LLVMBasicBlockRef) -> bool;
    pub fn disan_immediate_dominator(tree: DominatorsRef, block: LLVMBasicBlockRef) -> LLVMBasicBlockRef;

}
