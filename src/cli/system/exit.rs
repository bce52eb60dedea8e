//! A quick end. LLVM's destructors and the allocator's would take a tenth of a small module's time.

use std::io::{self, Write};

pub fn successfully() -> ! {
    // Whoever wrote to it has checked for errors.
    let _ = io::stdout().flush();
    // SAFETY: no destructor has work left that outlasts the process.
    unsafe { nix::libc::_exit(0) }
}
