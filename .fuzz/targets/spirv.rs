//! Any bytes as a SPIR-V module, checked and then run against the case whose source file it names.
#![no_main]

use std::sync::LazyLock;

use disan::conform::{Case, Module, check, judge};

static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| Case::built_in().unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(module) = Module::read(bytes) else { return };
    check(&module);
    let text = String::from_utf8_lossy(bytes);
    let name = text.split_once(".cl\0").and_then(|(path, _)| path.rsplit('/').next());
    if let Some(case) = CASES.iter().find(|case| Some(&*case.name) == name) {
        judge(case, bytes);
    }
});
