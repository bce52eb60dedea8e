//! The whole text of each warning and report.
//!
//! The first line of a snapshot in `testdata/messages` is a command, and the rest is what comes of it.
//! `DISAN_UPDATE=1 cargo test --test messages` rewrites the rest.

mod common;

use std::collections::BTreeSet;
use std::fmt::Write as _;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use common::{Run, Work, disan, root, text};
use pretty_assertions::{StrComparison, assert_eq};
use regex::Regex;
use serde_json::Value;

/// Its input is too large to keep, so its test makes it.
const LONG_LIST: &str = "testdata/messages/long-list.txt";

fn snapshots() -> Vec<PathBuf> {
    common::files("testdata/messages", "txt")
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(root("").join(path)).unwrap()
}

/// How the result of a snapshot's command differs from the snapshot.
fn difference(snapshot: &Path, input: Stdio) -> Option<String> {
    let expected = read(snapshot);
    let command = expected.lines().next().unwrap();
    let arguments = command.strip_prefix("$ disan ").expect("a command on the first line").split_whitespace();
    let output = disan().current_dir(root("")).env("NO_COLOR", "1").args(arguments).stdin(input).attempt();
    let printed = match output.stdout[..] {
        [0x03, 0x02, 0x23, 0x07, ..] => "(SPIR-V)\n".into(),
        [b'B', b'C', 0xC0, 0xDE, ..] => "(bitcode)\n".into(),
        _ => text(&output.stdout),
    };
    let mut found = format!("{command}\n");
    for (stream, content) in [("stderr", text(&output.stderr)), ("stdout", printed)] {
        if !content.is_empty() {
            write!(found, "--- {stream}\n{content}").unwrap();
        }
    }
    writeln!(found, "--- {}", output.status).unwrap();
    if found != expected && std::env::var_os("DISAN_UPDATE").is_some() {
        fs::write(snapshot, &found).unwrap();
    }
    (found != expected).then(|| format!("{}\n{}", snapshot.display(), StrComparison::new(&expected, &found)))
}

fn captures(pattern: &str, text: &str) -> BTreeSet<String> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
}

/// The causes are private to the library, so their codes come from its source.
fn codes() -> BTreeSet<String> {
    let source = read("src/findings/cause.rs");
    let (_, rest) = source.split_once("fn code(").unwrap();
    let codes = captures(r#""([a-z0-9-]+)""#, rest.split_once("\n    }\n").unwrap().0);
    assert!(codes.contains("inexpressible"), "{codes:?}");
    codes.into_iter().chain(["dropped-hint".into(), "report-only".into()]).collect()
}

/// These take a toolchain, so `tests/hand_on.rs` and `tests/launcher.rs` check their text.
const BUILD_CODES: [&str; 2] = ["handed-on", "not-prepared"];

#[test]
fn each_command_prints_its_snapshot() {
    let snapshots = snapshots().into_iter().filter(|path| *path != root(LONG_LIST));
    let differences: Vec<_> = snapshots.filter_map(|path| difference(&path, Stdio::null())).collect();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn a_list_too_long_for_an_instruction_prints_its_snapshot() {
    let enumerators: Vec<_> = (0..33_000).map(|n| format!("!DIEnumerator(name: \"e{n}\", value: {n})")).collect();
    let module = format!(
        "{}!99 = !DICompositeType(tag: DW_TAG_enumeration_type, name: \"Many\", file: !1, line: 1, size: 32, \
         baseType: !3, elements: !{{{}}})\n",
        read("testdata/messages/inputs/beyond-repair.ll").replace("enums: !{!3}", "enums: !{!99}"),
        enumerators.join(", ")
    );
    let work = Work::new();
    let difference = difference(&root(LONG_LIST), File::open(work.write("in.ll", module)).unwrap().into());
    assert!(difference.is_none(), "{}", difference.unwrap_or_default());
}

#[test]
fn every_code_has_a_snapshot() {
    let all: String = snapshots().iter().map(read).collect();
    assert_eq!(captures(r"(?m) \[([a-z0-9-]+)\]$", &all), codes());
}

#[test]
fn the_manual_explains_every_code_and_no_other() {
    assert_eq!(
        captures(r"(?m)^\| `([a-z][a-z0-9-]*)` \|", &read("docs/warnings.md")),
        &codes() | &BUILD_CODES.map(String::from).into()
    );
}

#[test]
fn the_manual_names_every_field_of_the_json() {
    let manual = read("docs/report.md");
    let documents = ["report-json", "report-json-variable"].map(|name| read(format!("testdata/messages/{name}.txt")));
    let fields = captures(r#"(?m)^ *"(\w+)": "#, &documents.concat());
    assert!(fields.contains("before") && fields.contains("severity"), "{fields:?}");
    let missing: Vec<_> = fields.iter().filter(|field| !manual.contains(&format!("`{field}`"))).collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn json_keeps_the_control_characters_of_a_name() {
    let json = disan().args(["report", "--json"]).arg(root("testdata/messages/inputs/control-characters.ll")).read();
    let report: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(report["functions"][0]["variables"][0]["name"], "x\u{1B}[2J\nfake.cl:1: error: \u{202E}y");
}

#[test]
fn denied_warnings_leave_no_file() {
    let work = Work::new();
    for command in ["convert", "sanitize"] {
        let mut disan = disan();
        disan.args([command, "--deny-warnings"]).arg(root("testdata/messages/inputs/narrow-value.ll"));
        assert_eq!(disan.arg("-o").arg(work.path("out")).attempt().status.code(), Some(1));
        assert_eq!(fs::read_dir(work.folder()).unwrap().count(), 0, "{command}");
    }
}
