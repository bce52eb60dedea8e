//! Any text as a case's header, and as a list of known failures.
#![no_main]

use std::sync::LazyLock;

use disan::conform::{Case, KnownFailures, judge};

static MODULE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let (context, mut bytes) = (disan::inkwell::context::Context::create(), Vec::new());
    let module = disan::load(&context, include_bytes!("../../spec/cases/salvaged-arithmetic.ll").into()).unwrap();
    disan::convert(&module, &disan::Options::default()).unwrap().spirv.write_to(&mut bytes).unwrap();
    bytes
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(case) = Case::parse("fuzzed", text) {
        judge(&case, &MODULE);
        let _ = KnownFailures::parse(text, &[case]);
    }
});
