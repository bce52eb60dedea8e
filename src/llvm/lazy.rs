//! Reads bitcode one function at a time.

use inkwell::context::Context;

use super::kernel_statics::KernelStatics;
use super::load::{keep_invalid_debug_info, later_writer};
use super::stack::with_large_stack;
use super::{Function, Listed, Module, ffi};
use crate::bitcode;

/// A module whose functions have no code until they are read. What fails here gives no reason: [`super::load`] does.
pub struct Lazy<'c> {
    module: Module<'c>,
    statics: KernelStatics<'c>,
}

impl<'c> Lazy<'c> {
    /// Has `read` go through the functions. The module then lasts as long as the context, or is gone if this fails.
    pub fn open<T>(context: &'c Context, bytes: &mut [u8], read: impl FnOnce(&mut Lazy<'c>) -> Option<T>) -> Option<T> {
        keep_invalid_debug_info();
        later_writer(bytes).is_none().then_some(())?;
        bitcode::hide_use_lists(bytes);
        with_large_stack(|| {
            let module = Module::from_raw(unsafe { ffi::disan_open(context.raw(), bytes.as_ptr(), bytes.len()) })?;
            let result = read(&mut Self { module, statics: KernelStatics::of(module) });
            // SAFETY: either way the module lets go of the bytes.
            let result = result.filter(|_| unsafe { ffi::disan_read_rest(module.raw()) });
            if result.is_none() {
                unsafe { ffi::disan_abandon(module.raw()) };
            }
            result
        })
    }

    pub fn module(&self) -> Module<'c> {
        self.module
    }

    /// Reads a function's code, but for its type-based alias analysis, which is on most loads and stores and of no use
    /// to SPIR-V.
    pub fn read(&mut self, function: Function<'c>) -> Option<()> {
        unsafe { ffi::disan_read_function(function.value().raw()) }.then_some(())?;
        unsafe { ffi::disan_remove_attachments(function.value().raw(), self.module.attachment_kind("tbaa").0) };
        self.statics.describe_as_locals(self.module, function);
        Some(())
    }

    /// Lists the records of a function that was just read, and frees them if `is_enough` takes the list in their place.
    pub fn detach_records(
        &self,
        function: Function<'c>,
        is_enough: impl FnOnce(&[Listed<'c>]) -> bool,
    ) -> Option<Vec<Listed<'c>>> {
        let mut records = Some(function.list_records()).filter(|records| is_enough(records))?;
        records.shrink_to_fit();
        // SAFETY: neither a list nor a walk keeps a node that names an instruction.
        unsafe { function.free_records() };
        Some(records)
    }
}
