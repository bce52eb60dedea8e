//! The one rule that prepares debug info for the optimizer: in the library, in raw bitcode and in the plugin.

mod common;

use std::fs;
use std::path::Path;
use std::process::Command;

use common::{Run, Work, root};
use disan::bitcode;
use disan::inkwell::context::Context;
use pretty_assertions::assert_eq;
use regex::Regex;

const INPUT: &str = "testdata/launcher/declares.ll";
const PREPARED: [&str; 5] = [
    "ptr %local: ",
    "ptr %moving: DW_OP_deref",
    "ptr %passed: ",
    "ptr %returned: ",
    "ptr addrspace(1) @shared: DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef",
];

fn declares(text: &str) -> Vec<String> {
    assert!(text.contains("!DILocation(line: 0, ") && !text.contains("!DILocation(line: 3, "), "{text}");
    let declare = Regex::new(r"#dbg_declare\((.*?), !\d+, !DIExpression\((.*?)\)").unwrap();
    let mut found: Vec<_> = declare.captures_iter(text).map(|parts| format!("{}: {}", &parts[1], &parts[2])).collect();
    found.sort();
    found
}

fn assembled(llvm: &str) -> Vec<u8> {
    Command::new(format!("llvm-as-{llvm}")).arg(root(INPUT)).args(["-o", "-"]).succeed().stdout
}

fn text_of(bitcode: &Path, llvm: &str) -> String {
    Command::new(format!("llvm-dis-{llvm}")).arg(bitcode).args(["-o", "-"]).read()
}

#[test]
fn the_library_prepares_a_module_once() {
    let context = Context::create();
    let module = disan::load(&context, fs::read(root(INPUT)).unwrap()).unwrap();
    assert!(disan::prepare(&module));
    assert_eq!(declares(&module.to_string()), PREPARED);
    assert!(!disan::prepare(&module));
}

#[test]
fn bitcode_stays_of_its_own_version() {
    for llvm in ["19", "22"] {
        let (work, prepared) = (Work::new(), bitcode::prepare(&assembled(llvm)).unwrap());
        assert_eq!(declares(&text_of(&work.write("prepared.bc", &prepared), llvm)), PREPARED);
        assert!(bitcode::prepare(&prepared).unwrap() == prepared);
    }
}

#[test]
fn damaged_bitcode_gives_a_result_or_an_error() {
    let (sound, mut random) = (assembled("22"), fastrand::Rng::with_seed(1));
    let mut errors = 0;
    for _ in 0..20_000 {
        let mut bytes = sound.clone();
        for _ in 0..random.usize(1..4) {
            bytes[random.usize(4..sound.len())] ^= 1 << random.u8(..8);
        }
        let outcomes = [bitcode::prepare, bitcode::before_linking, bitcode::after_linking].map(|edit| edit(&bytes));
        errors += usize::from(outcomes.iter().any(Result::is_err));
    }
    assert!((1_000..19_000).contains(&errors), "{errors}");
    assert_eq!(bitcode::prepare(&sound[..sound.len() / 2]).unwrap_err().to_string(), "it is cut short");
}

#[test]
fn the_plugin_prepares_in_opt_and_at_the_start_in_clang() {
    let (work, plugin) = (Work::new(), common::build_for(&["22", "plugin"]));
    let mut opt = Command::new("opt-22");
    opt.arg("-load-pass-plugin").arg(&plugin).args(["-S", "-passes=disan-prepare"]);
    assert_eq!(declares(&opt.arg(root(INPUT)).read()), PREPARED);

    let has_pieces = |flag: &str| {
        let bitcode = work.compile(&root("testdata/launcher/pair.cl"), &format!("clang-22 -g -O2 {flag}"));
        text_of(&bitcode, "22").contains("DW_OP_LLVM_fragment, 64, 64")
            || text_of(&bitcode, "22").contains("insertvalue")
    };
    assert!(!has_pieces("") && has_pieces(&format!("-fpass-plugin={}", plugin.display())));
}
