//! Any bytes as bitcode that `disan cc` edits.
#![no_main]

use disan::bitcode::{after_linking, before_linking, has_debug_info, llvm_version, prepare};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = (llvm_version(bytes), has_debug_info(bytes), prepare(bytes), before_linking(bytes));
    // What can be copied gives a copy that can be read.
    if let Ok(copy) = after_linking(bytes) {
        after_linking(&copy).unwrap();
    }
});
