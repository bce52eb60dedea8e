//! `disan check` on SPIR-V. Each `.edit` file of `testdata/violations` turns a valid module into one that breaks the
//! rule that the file is named after: `REPLACE: OLD => NEW` makes a change, and `REPORTS` is a part of the message.

#[path = "conform/assembly.rs"]
mod assembly;
mod common;
#[path = "conform/library.rs"]
mod library;

use std::fs;
use std::path::PathBuf;

use assembly::{assemble, valid_source};
use common::{Run, Work, directives, disan, root, text};
use disan::conform::{self, Case, Module, ReadError, Rule};
use library::{SETS, convert};
use pretty_assertions::assert_eq;
use regex::Regex;

fn edit_of(rule: Rule) -> PathBuf {
    root(&format!("testdata/violations/{rule}.edit"))
}

fn breaking(work: &Work, rule: Rule) -> PathBuf {
    let apply = |source: String, edit: String| {
        let (old, new) = edit.split_once(" =>").unwrap();
        assert_eq!(source.matches(old).count(), 1, "{rule}: '{old}' must occur once");
        source.replace(old, &new.replace("\\n", "\n"))
    };
    assemble(work, &directives(&edit_of(rule), "REPLACE").into_iter().fold(valid_source(), apply))
}

fn broken_rules(bytes: &[u8]) -> Vec<Rule> {
    conform::check(&Module::read(bytes).unwrap()).iter().map(|violation| violation.rule).collect()
}

fn valid_bytes() -> Vec<u8> {
    fs::read(assemble(&Work::new(), &valid_source())).unwrap()
}

#[test]
fn the_unchanged_module_is_valid() {
    let work = Work::new();
    let module = assemble(&work, &valid_source());
    common::validate(&module);
    assert_eq!(broken_rules(&fs::read(module).unwrap()), []);
}

#[test]
fn each_rule_of_form_has_a_module_that_breaks_only_it() {
    let (work, ids) = (Work::new(), Regex::new(r" %\d+").unwrap());
    for &rule in Rule::OF_FORM {
        let violations = conform::check(&Module::read(&fs::read(breaking(&work, rule)).unwrap()).unwrap());
        let [violation] = violations.as_slice() else { panic!("{rule}: {violations:#?}") };
        assert_eq!(violation.rule, rule);
        let place = violation.source.as_ref().map(|(file, line)| format!("{file}:{line}: ")).unwrap_or_default();
        let report = format!("{place}{}: {}", violation.instruction, violation.message);
        assert!(ids.replace_all(&report, "").contains(&directives(&edit_of(rule), "REPORTS")[0]), "{rule}: {report}");
    }
}

#[test]
fn the_validator_misses_an_operation_that_the_set_lacks() {
    common::validate(&breaking(&Work::new(), Rule::KnownOperation));
}

#[test]
fn either_byte_order_is_read() {
    let mut bytes = fs::read(breaking(&Work::new(), Rule::LineRange)).unwrap();
    bytes.chunks_mut(4).for_each(<[u8]>::reverse);
    assert_eq!(broken_rules(&bytes), [Rule::LineRange]);
}

#[test]
fn unknown_extensions_are_passed_over() {
    // An unknown capability, and an instruction of four words with an unknown opcode whose result a record names.
    let source = valid_source()
        .replace("OpCapability Kernel", "OpCapability Kernel\nOpCapability !60000\nOpExtension \"SPV_VENDOR_future\"")
        .replace("OpLine %path 7 1", "OpLine %path 7 1\nOpNop\n!0x0004EA60 %uint %novel %n\nOpNop")
        .replace("DebugValue %x %merged", "DebugValue %x %novel");
    assert_eq!(broken_rules(&fs::read(assemble(&Work::new(), &source)).unwrap()), []);
}

#[test]
fn a_module_that_is_cut_short_anywhere_is_refused() {
    let bytes = valid_bytes();
    // Up to its OpEntryPoint, it is a whole module with nothing in it.
    let accepted: Vec<_> = (4..bytes.len()).filter(|&length| Module::read(&bytes[..length]).is_ok()).collect();
    assert_eq!(accepted.len(), 1, "{accepted:?}");
    assert_eq!(Module::read(b"BC\xC0\xDE").unwrap_err(), ReadError::NotSpirv);
    assert_eq!(
        Module::read(&[&bytes[..20], &[0; 4]].concat()).unwrap_err().to_string(),
        "the SPIR-V module is damaged: the instruction at byte 20 has a length of zero"
    );
}

#[test]
fn damage_never_leads_to_a_panic_or_a_hang() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut verdicts = std::collections::BTreeSet::new();
    let cases = Case::built_in().unwrap().into_iter().filter(|case| case.first_llvm == 0 && case.text.len() < 10_000);
    for case in cases {
        let set = random.choice(SETS).unwrap();
        let intact = convert(case.text.as_bytes(), set, true);
        for _ in 0..40 {
            let mut bytes = intact.clone();
            for _ in 0..random.usize(1..4) {
                // Most words are small ids, so a small number in a low byte keeps the module readable.
                let (at, value) = (random.usize(..bytes.len()), random.u8(..));
                if random.u8(..8) == 0 { bytes[at] = value } else { bytes[at & !3] = value % 64 }
            }
            verdicts.insert(conform::judge(&case, &bytes).verdict);
        }
    }
    assert_eq!(verdicts.len(), 5, "{verdicts:?}");
}

/// The corpus is large, and `scripts/conformance` checks it.
#[test]
fn what_disan_makes_of_compiled_kernels_keeps_the_rules() {
    let work = Work::new();
    for source in common::files("testdata/kernels", "cl") {
        let flags = directives(&source, "FLAGS").join(" ");
        let bitcode = fs::read(work.compile(&source, &format!("clang-19 -g -O2 {flags}"))).unwrap();
        for set in SETS {
            assert_eq!(broken_rules(&convert(&bitcode, set, true)), [], "{source:?} in {set:?}");
        }
    }
}

#[test]
fn the_command_names_rule_instruction_and_line() {
    let work = Work::new();
    let run = || {
        let output = disan().args(["check", "m.spv"]).current_dir(work.folder()).attempt();
        (output.status.code(), text(&[output.stdout, output.stderr].concat()))
    };
    assemble(&work, &valid_source());
    assert_eq!(run(), (Some(0), String::new()));

    breaking(&work, Rule::LineRange);
    let expected = "/src/k.cl:4: error: DebugLine %44 of m.spv: it ends before it starts [line-range]\n";
    assert_eq!(run(), (Some(1), expected.into()));

    assemble(&work, &valid_source().replace("/src/k.cl", "\x1B[2J").replace("%u1 %u2", "%u2 %u1"));
    assert!(run().1.starts_with("\\u{1b}[2J:4: error: "));

    work.write("m.spv", &valid_bytes()[..202]);
    assert_eq!(run(), (Some(1), "m.spv: error: the SPIR-V module is cut short: it ends inside a word\n".into()));
}
