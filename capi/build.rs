//! Links the library so that its LLVM and its runtimes are its own.

use std::env;

/// It changes when a program built with an earlier `disan.h` would no longer work.
const ABI_VERSION: u32 = 1;

/// `src/last_words.rs` stands in for these.
const WRAPPED: [&str; 4] = ["write", "abort", "exit", "__cxa_throw"];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libdisan_c.so.{ABI_VERSION}");
    // A name that is left undefined could be bound to the caller's LLVM.
    println!("cargo::rustc-link-arg-cdylib=-Wl,-z,defs");
    // LLVM's globals are not freed on unloading, so each loading would cost memory.
    println!("cargo::rustc-link-arg-cdylib=-Wl,-z,nodelete");
    for function in WRAPPED {
        println!("cargo::rustc-link-arg=-Wl,--wrap={function}");
    }
    if let Ok(flag) = env::var("DEP_DISAN_SHIM_CPP_LIBRARY_FLAG") {
        println!("cargo::rustc-link-arg={flag}");
    }
}
