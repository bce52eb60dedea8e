//! Last words for a process that LLVM brings down. Its reader trusts bitcode, and damage can make it crash or abort.

use std::sync::atomic::{AtomicPtr, Ordering};
use std::{ffi, ptr};

use nix::libc;
use nix::sys::signal::{SaFlags, SigAction, SigHandler, SigSet, Signal, sigaction};

const CRASHES: [Signal; 6] =
    [Signal::SIGSEGV, Signal::SIGBUS, Signal::SIGABRT, Signal::SIGILL, Signal::SIGTRAP, Signal::SIGFPE];

static MESSAGE: AtomicPtr<String> = AtomicPtr::new(ptr::null_mut());

/// From now on, a crash anywhere in the process prints `message` and exits with status 1.
pub fn on_crash(message: String) {
    // The earlier message is never freed, since a handler may be reading it.
    if MESSAGE.swap(Box::into_raw(Box::new(message)), Ordering::AcqRel).is_null() {
        let action = SigAction::new(SigHandler::Handler(last_words), SaFlags::SA_ONSTACK, SigSet::empty());
        for signal in CRASHES {
            // SAFETY: the handler calls only what POSIX allows a handler to call.
            let _ = unsafe { sigaction(signal, &action) };
        }
        // SAFETY: it only stores the function.
        unsafe { disan::inkwell::llvm_sys::error_handling::LLVMInstallFatalErrorHandler(Some(fatal_error)) };
    }
}

extern "C" fn fatal_error(_reason: *const ffi::c_char) {
    last_words(0);
}

extern "C" fn last_words(_signal: ffi::c_int) {
    // SAFETY: a message is set before any handler is.
    unsafe {
        let message = &*MESSAGE.load(Ordering::Acquire);
        libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len());
        libc::_exit(1)
    }
}
