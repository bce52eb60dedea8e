//! Stands in for the functions by which LLVM and the runtimes of C++ and Rust print and end a process.
//!
//! All three are linked into the library, and `build.rs` has the linker send their calls here. Calls from the rest of
//! the process are not touched. LLVM's own handlers would not do: they miss its warnings and both runtimes.

use std::ffi::{c_int, c_void};
use std::slice;

use crate::guard;

const STANDARD_ERROR: c_int = 2;

// Rust would export them.
std::arch::global_asm!(".hidden __wrap_write, __wrap_abort, __wrap_exit, __wrap___cxa_throw");

unsafe extern "C" {
    fn __real_write(file: c_int, bytes: *const u8, count: usize) -> isize;
    safe fn __real_abort() -> !;
    fn __real_exit(status: c_int) -> !;
}

#[unsafe(no_mangle)]
unsafe extern "C" fn __wrap_write(file: c_int, bytes: *const u8, count: usize) -> isize {
    // SAFETY: as `write` asks of its callers.
    unsafe {
        if file == STANDARD_ERROR && count > 0 && guard::keep_printed(slice::from_raw_parts(bytes, count)) {
            return count.cast_signed();
        }
        __real_write(file, bytes, count)
    }
}

#[unsafe(no_mangle)]
extern "C" fn __wrap_abort() -> ! {
    guard::abandon();
    __real_abort()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn __wrap_exit(status: c_int) -> ! {
    guard::abandon();
    // SAFETY: as `exit` asks of its callers.
    unsafe { __real_exit(status) }
}

/// LLVM catches nothing, so each exception would end the process.
#[unsafe(no_mangle)]
extern "C" fn __wrap___cxa_throw(_exception: *mut c_void, _type: *mut c_void, _destructor: *mut c_void) -> ! {
    guard::keep_printed(b"LLVM asked for more memory than it can have, or for a place outside a list\n");
    __wrap_abort()
}
