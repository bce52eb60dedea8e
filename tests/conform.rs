//! `disan conform`: disan passes, faulty translators do not, and `spec` is whole.

mod common;

use std::fs;
use std::num::NonZeroUsize;
use std::os::unix::process::ExitStatusExt;
use std::time::{Duration, Instant};

use common::{Run, SETS, Work, disan, lab, root, text};
use disan::conform::{Case, Rule, Translator, Verdict, judge};
use pretty_assertions::assert_eq;
use serde_json::Value;

const DISAN: &str = env!("CARGO_BIN_EXE_disan");

fn converter() -> String {
    format!("'{DISAN}' convert {{in}} -o {{out}}")
}

/// A translator that is a shell script. `$0` is disan, `$1` the input and `$2` the output.
fn script(body: &str) -> String {
    shlex::try_join(["sh", "-c", body, DISAN, "{in}", "{out}"]).unwrap()
}

/// The exit status, and what is printed.
fn conform(command: &str, flags: &[&str]) -> (i32, String) {
    let output = disan().args(["conform", command]).args(flags).attempt();
    (output.status.code().unwrap(), text(&[output.stdout, output.stderr].concat()))
}

fn report(command: &str, flags: &[&str]) -> (i32, Value) {
    let (status, json) = conform(command, &[flags, &["--json", "-"]].concat());
    (status, serde_json::from_str(&json).expect(&json))
}

fn cases_with<'r>(report: &'r Value, verdict: &str) -> Vec<&'r str> {
    let outcomes = report["outcomes"].as_array().unwrap().iter();
    outcomes.filter(|outcome| outcome["verdict"] == verdict).map(|outcome| outcome["case"].as_str().unwrap()).collect()
}

#[test]
fn disan_passes_every_case_in_every_set() {
    for set in SETS {
        let (status, table) = conform(&format!("{} --debug-set {set}", converter()), &["--verbose"]);
        let (rows, totals) = table.split_at(table.find("cases: ").unwrap());
        assert_eq!(status, 0, "{set}: {totals}");
        // A case allows losses for the sake of other translators. disan may have only those that are listed.
        let listed = fs::read_to_string(root("tests/conform/losses.txt")).unwrap();
        let lossy =
            rows.lines().filter(|row| row.contains(" is unavailable, ")).filter_map(|row| row.split(' ').next());
        let unlisted: Vec<_> = lossy.filter(|case| !listed.lines().any(|line| line == *case)).collect();
        assert_eq!(unlisted, [""; 0], "in {set}");
    }
}

#[test]
fn without_computing_disan_shows_nothing_wrong() {
    for set in SETS {
        let (_, report) = report(&format!("{} --debug-set {set} --no-compute", converter()), &[]);
        for verdict in ["crash", "wrong-value", "unjudged", "nonconformant"] {
            assert_eq!(cases_with(&report, verdict), [""; 0], "{verdict} in {set}");
        }
    }
}

/// For each rule of meaning, a `sed` script that makes a translator break it, and a case that must notice.
const FAULTS: [(Rule, &str, &str); 11] = [
    (Rule::OperationMeaning, "s/DW_OP_minus/DW_OP_plus/", "op-minus"),
    (Rule::OperandMeaning, "s/4294967297/1/", "op-plus-uconst-wide"),
    (Rule::ValueEnds, "/#dbg_value.i32 (poison|undef)/d", "value-undef"),
    (Rule::ValueHolds, "s/#dbg_value.i32 %b/#dbg_value(i32 %a/", "value-reassigned"),
    (Rule::DeclareHolds, "s/#dbg_declare.ptr %slot/#dbg_value(i32 %n/", "declare-slot"),
    (Rule::FragmentMeaning, "s/fragment, 32, 32/fragment, 0, 32/", "fragment-members"),
    (Rule::TypeMeaning, "/DIBasicType/s/DW_ATE_signed/DW_ATE_unsigned/", "value-small-integers"),
    (Rule::ScopeMeaning, "/DILocalVariable/s/scope: ![0-9]+/scope: !4/", "scope-shadowing"),
    (Rule::InliningMeaning, "s/distinct !DILocation/!DILocation/", "inline-twice-on-one-line"),
    (Rule::LineMeaning, "s/DILocation.line: 3/DILocation(line: 4/", "value-reassigned"),
    (Rule::GlobalMeaning, "s/DIExpression.DW_OP_plus_uconst, 4/DIExpression(/", "global-merged"),
];

#[test]
fn a_translator_that_breaks_a_rule_of_meaning_shows_a_wrong_value() {
    for &rule in Rule::OF_MEANING {
        let (_, fault, case) = FAULTS.iter().find(|(broken, ..)| *broken == rule).unwrap();
        let faulty = script(&format!("sed -E '{fault}' \"$1\" | \"$0\" convert - -o \"$2\""));
        let (status, report) = report(&faulty, &["--text", "--rule", rule.id(), "--case", case]);
        assert_eq!(status, 1, "{rule}");
        assert!(cases_with(&report, "wrong-value").contains(case), "{rule}: {report:#}");
    }
}

#[test]
fn a_lost_variable_fails_only_if_the_set_could_express_it() {
    let forgetful =
        |set: &str| script(&format!("sed '/#dbg_value/d' \"$1\" | \"$0\" convert - -o \"$2\" --debug-set {set}"));
    let (status, allowed) = report(&forgetful("opencl-100"), &["--text", "--case", "op-mul"]);
    assert_eq!((status, &allowed["totals"]["lost_as_allowed"]), (0, &1.into()));
    let (status, needed) = report(&forgetful("nonsemantic-200"), &["--text", "--case", "op-mul"]);
    assert_eq!((status, cases_with(&needed, "lost-variable")), (1, vec!["op-mul"]));
}

#[test]
fn each_way_to_fail_has_its_verdict() {
    let failures = [
        ("echo 'no \x1B[1m'>&2; exit 3", "crash          it ended with exit status: 3: no \\u{1b}[1m"),
        ("kill -9 $$", "crash          it ended with signal: 9"),
        ("true", "crash          it wrote no module"),
        ("mkfifo \"$2\"", "crash          it wrote no module"),
        ("echo text >\"$2\"", "nonconformant  this is not a SPIR-V module"),
        ("\"$0\" convert \"$1\" -o \"$2\" --debug-set none", "lost variable  a debugger cannot stop at line 3"),
    ];
    for (body, row) in failures {
        let (status, table) = conform(&script(body), &["--case", "plain-value"]);
        assert!(status == 1 && table.starts_with(&format!("plain-value  {row}")), "{body}: {table}");
    }
}

#[test]
fn a_translator_that_hangs_is_ended_with_its_children() {
    let (work, start) = (Work::new(), Instant::now());
    let hanging = script(&format!("(sleep 1; touch '{}') & sleep 60", work.path("survived").display()));
    let (status, table) = conform(&hanging, &["--case", "plain-value", "--timeout", "0.2"]);
    assert!(status == 1 && table.contains("it did not end within 200ms"), "{table}");
    assert!(start.elapsed() < Duration::from_secs(30));
    std::thread::sleep(Duration::from_millis(1500));
    assert!(!work.path("survived").exists());
}

#[test]
fn an_interrupt_leaves_neither_files_nor_translators_behind() {
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let work = Work::new();
        let body = format!("(sleep 1; touch '{}') & kill -{name} $PPID; sleep 60", work.path("survived").display());
        let output = disan().env("TMPDIR", work.folder()).args(["conform", &script(&body), "--text"]).attempt();
        assert_eq!((output.status.signal(), text(&output.stdout)), (Some(number), String::new()));
        std::thread::sleep(Duration::from_millis(1500));
        assert_eq!(fs::read_dir(work.folder()).unwrap().count(), 0, "after SIG{name}");
    }
}

#[test]
fn a_kernel_that_cannot_be_run_never_passes() {
    let endless = "br label %again\\nagain:\\nbr label %again\\nend:";
    for (code, message) in [("call spir_func void @other()", "the imported function other"), (endless, "does not end")]
    {
        let edit = format!("s/^  ret void/{code}\\n&/; $ a declare spir_func void @other()");
        let faulty = script(&format!("sed '{edit}' \"$1\" | \"$0\" convert - -o \"$2\""));
        let (status, table) = conform(&faulty, &["--text", "--case", "plain-value"]);
        assert!(status == 1 && table.contains("unjudged") && table.contains(message), "{table}");
    }
}

#[test]
fn bitcode_that_the_translator_cannot_read_is_reported_once() {
    let (status, message) = conform(&script("llvm-dis-15 \"$1\" -o \"$2\""), &[]);
    assert_eq!((status, message.lines().count()), (1, 1), "{message}");
    assert!(message.contains("cannot read the bitcode of LLVM") && message.contains("--text"), "{message}");
}

#[test]
fn what_llvm_spirv_writes_is_run_and_judged() {
    let translator = lab("oneapi/bin/compiler/llvm-spirv");
    let command = script(&format!("llvm-as-19 \"$1\" -o \"$1.bc\" && '{}' \"$1.bc\" -o \"$2\"", translator.display()));
    let (_, report) = report(&command, &["--text"]);
    assert_eq!(cases_with(&report, "unjudged"), [""; 0]);
    for (case, verdict) in
        [("plain-value", "pass"), ("op-mul", "nonconformant"), ("op-plus-uconst-wide", "wrong-value")]
    {
        assert!(cases_with(&report, verdict).contains(&case), "{case} is not {verdict}");
    }
}

#[test]
fn known_failures_do_not_fail_the_run() {
    let work = Work::new();
    let swapping = script("sed s/DW_OP_minus/DW_OP_plus/ \"$1\" | \"$0\" convert - -o \"$2\"");
    let run = |list: &str| {
        let (list, junit) = (work.write("known", list), work.path("junit.xml"));
        let files = ["--known-failures", list.to_str().unwrap(), "--junit", junit.to_str().unwrap()];
        let (status, table) =
            conform(&swapping, &[&["--text", "--case", "op-minus", "--case", "op-mul"], &files[..]].concat());
        (status, table, fs::read_to_string(junit).unwrap())
    };
    let (status, table, junit) = run("rule known-operation\n");
    assert_eq!(
        (status, table.as_str()),
        (
            1,
            "op-minus  wrong value    at line 3, x is 13, not -3\ncases: 1 pass, 1 wrong value\n\
             expectations: 1 right, 1 wrong, 0 lost, 0 lost where the case allows it\n"
        )
    );
    assert!(junit.contains(r#"<failure message="at line 3, x is 13, not -3" type="wrong value">"#), "{junit}");

    assert_eq!(run("# Ours\rop-minus\r").0, 0);
    let (status, table, junit) = run("\u{FEFF}# Ours\r\nop-minus # swapped\r\nop-mul\r\n");
    assert!(status == 0 && table.starts_with("op-mul    pass           it is listed as a known failure"), "{table}");
    assert!(junit.contains("<skipped") && !junit.contains("<failure"), "{junit}");

    let (status, message, _) = run("\nop-mnus\n");
    assert!(status == 1 && message.ends_with("line 2: there is no case 'op-mnus'\n"), "{message}");
}

#[test]
fn a_known_rule_is_waived_in_every_case() {
    let work = Work::new();
    let undeclared =
        script("\"$0\" convert \"$1\" -o - --debug-set nonsemantic-100 | LC_ALL=C sed s/SPV_KHR/SPV_XXX/ >\"$2\"");
    let list = work.write("known", "rule extension-declared");
    assert_eq!(conform(&undeclared, &["--case", "op-m"]).0, 1);
    assert_eq!(conform(&undeclared, &["--case", "op-m", "--known-failures", list.to_str().unwrap()]).0, 0);
}

#[test]
fn wrong_usage_is_explained() {
    let mistakes: [(&str, &[&str], i32, &str); 5] = [
        ("llvm-spirv {in}", &[], 2, "must hold {in} and {out}"),
        ("x {in} {out}", &["--rule", "nothing"], 2, "there is no rule 'nothing'"),
        ("x {in} {out}", &["--timeout", "nan"], 2, "expected more than 0 seconds"),
        ("x {in} {out}", &["--case", "nothing"], 1, "no case matches"),
        ("./not-installed {in} {out}", &[], 1, "cannot run './not-installed'"),
    ];
    for (command, flags, expected, part) in mistakes {
        let (status, message) = conform(command, flags);
        assert!(status == expected && message.contains(part), "{message}");
    }
}

#[test]
fn the_binary_carries_the_cases_of_the_project() {
    let work = Work::new();
    disan().args(["conform", "--export"]).arg(work.path("cases")).succeed();
    let files = common::files("spec/cases", "ll");
    assert!(files.len() >= 150);
    assert_eq!(disan().args(["conform", "--list"]).read().lines().count(), files.len());
    for file in files {
        let exported = fs::read(work.path("cases").join(file.file_name().unwrap())).unwrap();
        assert!(exported == fs::read(&file).unwrap(), "{file:?}");
    }
}

#[test]
fn each_rule_is_stated_and_has_a_case() {
    let (stated, cases) = (fs::read_to_string(root("spec/rules.md")).unwrap(), Case::built_in().unwrap());
    let ids: Vec<_> = stated.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
    assert_eq!(ids, Rule::all().map(Rule::id).collect::<Vec<_>>());
    let untested: Vec<_> = Rule::all().filter(|rule| !cases.iter().any(|case| case.rules.contains(rule))).collect();
    assert_eq!(untested, []);
    assert!(cases.iter().all(|case| !case.rules.is_empty()));
}

#[test]
fn a_case_may_have_a_byte_order_mark_and_windows_line_ends() {
    let source = fs::read_to_string(root("spec/cases/plain-value.ll")).unwrap();
    let spirv = disan().arg("convert").arg(root("spec/cases/plain-value.ll")).args(["-o", "-"]).succeed().stdout;
    let case = Case::parse("windows", &format!("\u{FEFF}; AT 4: seven = 7\n{source}").replace('\n', "\r\n")).unwrap();
    let outcome = judge(&case, &spirv);
    assert_eq!((outcome.verdict, outcome.right), (Verdict::Pass, 6));
}

#[test]
fn a_faulty_case_is_refused_with_its_line() {
    let faults = [
        ("; AT 3: x", "bad.ll:1: expected 'VARIABLE = VALUE'"),
        ("\n; AT 3#0: x = 1", "bad.ll:2: '0' is not a number that fits here"),
        ("; AT 3: x[ = 1", "bad.ll:1: 'x[' is neither a variable nor a known function of one"),
        ("; AT 3: x = 1 or unavailable at times", "bad.ll:1: 'at times' names no sets"),
        ("; HOLDS: DebugNothing", "bad.ll:1: there is no instruction 'DebugNothing'"),
        ("; ARGUMENTS: [1,x]", "bad.ll:1: 'x' is no number"),
        ("; Only prose.", "bad.ll:1: the case expects nothing"),
    ];
    for (source, message) in faults {
        assert_eq!(Case::parse("bad", source).unwrap_err().to_string(), message);
    }
}

#[test]
fn a_case_for_a_later_llvm_is_not_run() {
    let case = Case::parse("future", "; LLVM: 99\n; AT 3: x = 1\nsyntax to come").unwrap();
    let outcomes = Translator::new(&converter()).unwrap().run(&[case], NonZeroUsize::MIN, |_| {}).unwrap();
    assert_eq!((outcomes[0].verdict, outcomes[0].verdict.is_failure()), (Verdict::NotRun, false));
}
