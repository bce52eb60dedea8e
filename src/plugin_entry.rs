//! The entry point by which `opt` and clang load disan as a pass. `llvm/plugin.cpp` calls back into it.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_void};
use std::mem::ManuallyDrop;

use inkwell::llvm_sys::prelude::LLVMModuleRef;

/// LLVM's `PassPluginLibraryInfo`.
#[repr(C)]
struct Info {
    api_version: u32,
    name: *const c_char,
    version: *const c_char,
    register: unsafe extern "C" fn(*mut c_void),
    #[cfg(llvm_from_22)]
    before_code_generation: Option<unsafe extern "C" fn()>,
}

unsafe extern "C" {
    safe static DISAN_PLUGIN_API_VERSION: u32;
    fn disan_register_pass(builder: *mut c_void);
}

#[unsafe(export_name = "llvmGetPassPluginInfo")]
extern "C" fn info() -> Info {
    Info {
        api_version: DISAN_PLUGIN_API_VERSION,
        name: c"disan".as_ptr(),
        version: concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast(),
        register: disan_register_pass,
        #[cfg(llvm_from_22)]
        before_code_generation: None,
    }
}

/// Called by the pass, with the text between the angle brackets of `disan<...>`. Gives whether it succeeded.
#[unsafe(no_mangle)]
unsafe extern "C" fn disan_run_pass(module: LLVMModuleRef, parameters: *const u8, length: usize) -> bool {
    // SAFETY: the host owns the module, and lends it and the text for this call.
    let (module, parameters) = unsafe {
        (ManuallyDrop::new(inkwell::module::Module::new(module)), std::slice::from_raw_parts(parameters, length))
    };
    crate::plugin::run(&module, &String::from_utf8_lossy(parameters))
}

/// Called by the pass at the start of the pipeline. Gives whether the module changed.
#[unsafe(no_mangle)]
unsafe extern "C" fn disan_prepare(module: LLVMModuleRef) -> bool {
    // SAFETY: the host owns the module, and lends it for this call.
    crate::prepare(&ManuallyDrop::new(unsafe { inkwell::module::Module::new(module) }))
}
