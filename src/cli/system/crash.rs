//! Last words for a process that LLVM brings down. Its reader trusts bitcode, and damage can make it crash or abort.

use std::ffi::{CString, OsString};
use std::os::unix::ffi::OsStringExt;
use std::sync::atomic::{AtomicPtr, Ordering};
use std::{ffi, ptr};

use nix::libc;
use nix::sys::signal::{SaFlags, SigAction, SigHandler, SigSet, Signal, sigaction};

const CRASHES: [Signal; 6] =
    [Signal::SIGSEGV, Signal::SIGBUS, Signal::SIGABRT, Signal::SIGILL, Signal::SIGTRAP, Signal::SIGFPE];

static MESSAGE: AtomicPtr<String> = AtomicPtr::new(ptr::null_mut());

/// A program and its arguments, as `execv` takes them.
static SUCCESSOR: AtomicPtr<*const ffi::c_char> = AtomicPtr::new(ptr::null_mut());

/// From now on, a crash anywhere in the process prints `message` and exits with status 1.
pub fn on_crash(message: String) {
    // The earlier message is never freed, since a handler may be reading it.
    if MESSAGE.swap(Box::into_raw(Box::new(message)), Ordering::AcqRel).is_null() {
        let action =
            SigAction::new(SigHandler::Handler(last_words), SaFlags::SA_ONSTACK | SaFlags::SA_NODEFER, SigSet::empty());
        for signal in CRASHES {
            // SAFETY: the handler calls only what POSIX allows a handler to call.
            let _ = unsafe { sigaction(signal, &action) };
        }
        // SAFETY: it only stores the function.
        unsafe { disan::inkwell::llvm_sys::error_handling::LLVMInstallFatalErrorHandler(Some(fatal_error)) };
    }
}

/// Makes a crash or a panic run this command in the process's place, and not print the message.
pub fn continue_as(command: impl Iterator<Item = OsString>) {
    let words = command.filter_map(|word| CString::new(word.into_vec()).ok()).map(|word| word.into_raw().cast_const());
    SUCCESSOR.store(words.chain([ptr::null()]).collect::<Vec<_>>().leak().as_mut_ptr(), Ordering::Release);
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report(panic);
        std::process::abort()
    }));
}

extern "C" fn fatal_error(_reason: *const ffi::c_char) {
    last_words(0);
}

extern "C" fn last_words(_signal: ffi::c_int) {
    // SAFETY: a message is set before any handler is, and a successor ends in a null pointer. Neither is ever freed.
    unsafe {
        let command = SUCCESSOR.load(Ordering::Acquire);
        if !command.is_null() {
            libc::execv(*command, command);
        }
        let message = &*MESSAGE.load(Ordering::Acquire);
        libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len());
        libc::_exit(1)
    }
}
