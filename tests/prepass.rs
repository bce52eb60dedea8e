//! `disan sanitize`, in front of a real llvm-spirv and as a plugin.

mod common;

use std::fs;
use std::path::Path;
use std::process::Command;

use common::{PrePass, Run, SETS, Work, disan, root, text};
use pretty_assertions::assert_eq;

const FOLDED: &str = "spec/cases/salvaged-arithmetic.ll";

fn sanitized(input: &Path, flags: &[&str]) -> String {
    disan().args(["sanitize", "-S", "--quiet", "-o", "-"]).args(flags).arg(input).read()
}

/// The module as LLVM prints it, which numbers the metadata afresh. The verifier must find no fault.
fn printed(work: &Work, module: &str, flags: &[&str]) -> String {
    let input = fs::File::open(work.write("printed.ll", module)).unwrap();
    let output = Command::new("opt-22").args(["-S", "-passes=verify"]).args(flags).stdin(input).succeed();
    assert!(!text(&output.stderr).contains("invalid debug info"), "{}", text(&output.stderr));
    text(&output.stdout).lines().filter(|line| !line.starts_with("source_filename")).collect::<Vec<_>>().join("\n")
}

#[test]
fn the_output_is_valid_and_a_second_run_changes_nothing() {
    let work = Work::new();
    let without_name = |module: &str| module.split_once('\n').unwrap().1.to_owned();
    for (case, set) in
        common::files("spec/cases", "ll").into_iter().flat_map(|case| SETS.map(|set| (case.clone(), set)))
    {
        let first = sanitized(&case, &["--for", set]);
        let second = sanitized(&work.write("first.ll", &first), &["--for", set]);
        // Reading a module again may merge equal nodes, or reorder its flags.
        if without_name(&first) != without_name(&second) {
            assert_eq!(printed(&work, &first, &[]), printed(&work, &second, &[]), "{} in {set}", case.display());
        } else if set == SETS[0] {
            printed(&work, &first, &[]);
        }
    }
}

#[test]
fn a_replaced_type_leaves_valid_debug_info_wherever_it_stood() {
    let work = Work::new();
    let pre_pass = PrePass::new(&work);
    for case in common::files("testdata/replaced", "ll") {
        let module = sanitized(&case, &[]);
        assert!(printed(&work, &module, &[]).contains(r#"!DILocalVariable(name: "x""#), "{}", case.display());
        for set in SETS {
            pre_pass.command(set).arg(&case).arg("-o").arg(work.path("out.spv")).succeed();
        }
    }
}

#[test]
fn without_computing_only_debug_info_changes() {
    let work = Work::new();
    let code = |module: &str| {
        let stripped = printed(&work, module, &["-strip-debug", "-strip-named-metadata"]);
        stripped.lines().filter(|line| !line.starts_with('!') && !line.is_empty()).collect::<Vec<_>>().join("\n")
    };
    for source in common::files("testdata/ladder", "cl") {
        let input = work.compile(&source, "clang-22 -g -O2");
        let before = Command::new("opt-22").arg("-S").arg(&input).read();
        assert_eq!(code(&before), code(&sanitized(&input, &["--no-compute"])), "{}", source.display());
    }
}

#[test]
fn llvm_spirv_translates_every_case_and_shows_no_wrong_value() {
    let work = Work::new();
    let pre_pass = PrePass::new(&work);
    let totals = regex::Regex::new(r"expectations: (\d+) right, 0 wrong").unwrap();
    for set in SETS {
        let command = format!(
            "sh -c '\"$0\" {} \"$2\" -o \"$3\" && \"$1\" -r \"$3\" -o \"$3.bc\"' {:?} {:?} {{in}} {{out}}",
            common::translator_flags(set).join(" "),
            pre_pass.shim,
            pre_pass.translator
        );
        let report = text(&disan().args(["conform", "--text", "--verbose", &command]).attempt().stdout);
        // What llvm-spirv does to the form of its output is beyond a pre-pass, and so is syntax that its LLVM lacks.
        let is_fault = |line: &&str| {
            [" wrong value ", " crash ", "[known-operation]"].iter().any(|words| line.contains(words))
                && !line.contains("this is not valid LLVM IR")
        };
        assert_eq!(report.lines().filter(is_fault).collect::<Vec<_>>(), [""; 0], "in {set}");
        let right: usize = totals.captures(&report).expect(&report)[1].parse().unwrap();
        assert!(right >= 480 && report.matches("not valid LLVM IR").count() <= 2, "{report}");
    }
}

#[test]
fn other_jobs_and_failures_pass_through() {
    let work = Work::new();
    let pre_pass = PrePass::new(&work);
    let version = |program: &Path| Command::new(program).arg("--version").read();
    assert_eq!(version(&pre_pass.shim), version(&pre_pass.translator));

    pre_pass.command(SETS[0]).arg(root(FOLDED)).arg("-o").arg(work.path("out.spv")).succeed();
    Command::new(&pre_pass.shim).arg("-r").arg(work.path("out.spv")).succeed();
    assert!(fs::read(work.path("out.bc")).unwrap().starts_with(b"BC"));

    let refused = Command::new(&pre_pass.shim).arg("--spirv-max-version=9.9").arg(root(FOLDED)).attempt();
    assert!(!refused.status.success() && text(&refused.stderr).contains("9.9"), "{refused:?}");
}

#[test]
fn hip_builds_go_through_the_shim() {
    let work = Work::new();
    // llvm-spirv 19 refuses the second target even without debug info.
    Command::new(PrePass::new(&work).disan)
        .arg("shim")
        .arg(work.path("via"))
        .arg("--via")
        .arg(common::llvm_spirv().get_program())
        .succeed();
    // The second names one file as the input and the output.
    for target in ["--offload=spirv64", "--offload-arch=amdgcnspirv"] {
        let mut clang = Command::new("clang-19");
        clang.args([target, "-nogpulib", "-nogpuinc", "--offload-device-only", "-g", "-O2"]);
        clang.arg("-c").arg("-B").arg(work.path("via")).arg(root("testdata/hip.hip")).env("DISAN_VERBOSE", "1");
        let messages = text(&clang.arg("-o").arg(work.path("hip.spv")).succeed().stderr);
        assert!(messages.contains("sanitizes this module"), "{target}: {messages}");
        let bundle = fs::read(work.path("hip.spv")).unwrap();
        assert!(bundle.windows(4).any(|word| word == 0x0723_0203_u32.to_le_bytes()), "{target} holds no SPIR-V");
    }
}

#[test]
fn a_translator_that_is_too_old_is_refused_with_the_build_to_install() {
    let (work, translator) = (Work::new(), common::lab("llvm-spirv-19/bin/llvm-spirv-19"));
    let output = disan().arg("shim").arg(work.path("shim")).arg("--via").arg(translator).attempt();
    assert_eq!(output.status.code(), Some(1));
    assert!(text(&output.stderr).contains("--no-default-features --features llvm19"), "{output:?}");
    assert!(!work.path("shim").exists());
}

#[test]
fn the_plugin_is_the_same_pass_in_opt_and_runs_last_in_clang() {
    let (work, plugin) = (Work::new(), common::build_for(&["22", "plugin"]));
    let opt = |passes: &str| {
        let mut opt = Command::new("opt-22");
        opt.arg("-load-pass-plugin").arg(&plugin).args(["-S", passes]).arg(root(FOLDED)).attempt()
    };
    for set in SETS {
        let (by_opt, by_command) = (opt(&format!("-passes=disan<{set}>")), sanitized(&root(FOLDED), &["--for", set]));
        assert_eq!(printed(&work, &text(&by_opt.stdout), &[]), printed(&work, &by_command, &[]));
    }
    let refused = opt("-passes=disan<dwarf>");
    assert!(refused.status.code() == Some(1) && text(&refused.stderr).contains("dwarf"), "{refused:?}");

    let compile = |flag: &str| {
        let bitcode = work.compile(&root("examples/blur.cl"), &format!("clang-22 -g -O2 {flag}"));
        Command::new("llvm-dis-22").arg(bitcode).args(["-o", "-"]).read()
    };
    assert!(compile("").contains("DW_OP_LLVM_"));
    let sanitized = compile(&format!("-fpass-plugin={}", plugin.display()));
    assert!(!sanitized.contains("DW_OP_LLVM_arg") && !sanitized.contains("DW_OP_LLVM_convert"));
}
