//! What the shim does with a module that disan cannot convert.

mod common;

use std::fs::{self, File};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::{Command, Output};

use common::sycl::UNKNOWN_ATTRIBUTE;
use common::{Run, Work, disan, lab, root, text};
use pretty_assertions::assert_eq;

const KERNEL: &str = "// The first line.\nkernel void k(global int *out) { *out = 1; }\n";

/// A shim, a module with an unknown attribute, and a folder that is the whole PATH.
struct Build(Work);

impl Build {
    fn new(flags: &[&str]) -> Self {
        let work = Work::new();
        work.shim(flags);
        work.compile(&work.write("k.cl", KERNEL), &format!("clang-19 -g -O2 {UNKNOWN_ATTRIBUTE}"));
        fs::create_dir(work.path("bin")).unwrap();
        Self(work)
    }

    fn with_translator(flags: &[&str]) -> Self {
        let build = Self::new(flags);
        symlink(translator_19(), build.0.path("bin/llvm-spirv-19")).unwrap();
        build
    }

    fn script(&self, name: &str, body: &str) {
        let script = self.0.write(name, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(script, fs::Permissions::from_mode(0o755)).unwrap();
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(self.0.path("shim/llvm-spirv"));
        command.env_clear().env("PATH", self.0.path("bin")).current_dir(self.0.folder()).args(line.split_whitespace());
        command
    }

    fn stock(&self, line: &str) -> Vec<u8> {
        Command::new(translator_19()).current_dir(self.0.folder()).args(line.split_whitespace()).succeed().stdout
    }
}

fn translator_19() -> PathBuf {
    lab("llvm-spirv-19/bin/llvm-spirv-19")
}

#[track_caller]
fn assert_fails(output: &Output, parts: &[&str]) {
    let messages = text(&output.stderr);
    assert!(output.status.code() == Some(1) && output.stdout.is_empty(), "{output:?}");
    assert!(parts.iter().all(|part| messages.contains(part)), "{messages}");
}

#[test]
fn an_older_translator_gets_the_input_untouched_with_one_warning() {
    let build = Build::with_translator(&[]);
    let line = "--spirv-debug-info-version=nonsemantic-shader-200 --spirv-ext=+all -o -";
    let by_file = build.command(&format!("{line} in.bc")).succeed();
    let by_stream = build.command(line).stdin(File::open(build.0.path("in.bc")).unwrap()).succeed();
    for output in [by_file, by_stream] {
        assert!(output.stdout == build.stock(&format!("{line} in.bc")));
        let said = text(&output.stderr);
        let [warning, remedy] = said.lines().collect::<Vec<_>>()[..] else { panic!("{said}") };
        assert!(remedy.ends_with("`DISAN_FLAGS=--ignore=colour` drops it"), "{remedy}");
        assert!(warning.contains("k.cl:2: warning: disan does not know the attribute `colour`"), "{warning}");
        assert!(warning.ends_with("/bin/llvm-spirv-19 takes over [handed-on]") && !warning.contains("in.bc"));
    }
}

#[test]
fn a_translator_that_reads_this_build_gets_the_pre_pass() {
    let build = Build::new(&[]);
    build
        .script("bin/llvm-spirv", "[ $1 = --version ] && echo LLVM version 99.0 || { echo $* >flags; /bin/cat >got; }");
    build.0.write("folded.ll", fs::read(root("spec/cases/op-mul.ll")).unwrap());
    let warning = text(&build.command("--spirv-mem2reg folded.ll").succeed().stderr);
    assert!(warning.contains("does not have llvm-spirv's `--spirv-mem2reg`") && warning.contains("[handed-on]"));
    assert_eq!(fs::read_to_string(build.0.path("flags")).unwrap(), "--spirv-mem2reg -o folded.spv -\n");
    let sanitized = disan().arg("sanitize").arg(build.0.path("folded.ll")).args(["-o", "-"]).succeed().stdout;
    assert!(fs::read(build.0.path("got")).unwrap() == sanitized);
}

#[test]
fn other_jobs_are_handed_on_with_their_status() {
    let build = Build::with_translator(&["--quiet"]);
    build.stock("in.bc");
    for line in ["-r in.spv -o -", "--to-text in.spv -o -"] {
        let output = build.command(line).succeed();
        assert!(output.stdout == build.stock(line) && output.stderr.is_empty(), "{line}");
    }
    assert_fails(&build.command("--no-such-flag in.bc").attempt(), &["Unknown command line argument"]);
}

#[test]
fn it_can_be_switched_off() {
    let stored = Build::with_translator(&["--no-hand-on"]).command("in.bc").attempt();
    let build = Build::with_translator(&[]);
    for output in [stored, build.command("in.bc").env("DISAN_FLAGS", "--no-hand-on").attempt()] {
        assert_fails(&output, &["error: disan does not know the attribute", "without `--no-hand-on`"]);
    }
    let denied = build.command("in.bc").env("DISAN_FLAGS", "--deny-warnings").attempt();
    assert_fails(&denied, &["error: disan does not know the attribute", "[handed-on]"]);
    assert!(!build.0.path("in.spv").exists());
}

#[test]
fn neither_a_shim_nor_a_translator_that_is_too_old_is_chosen() {
    let build = Build::new(&[]);
    disan().arg("shim").arg(build.0.path("other")).succeed();
    symlink(build.0.path("shim/llvm-spirv"), build.0.path("bin/llvm-spirv")).unwrap();
    build.script("bin/llvm-spirv-18", "echo LLVM version 18.1");
    let path = std::env::join_paths(["shim", "other", "bin"].map(|folder| build.0.path(folder))).unwrap();
    let mut command = build.command("in.bc");
    assert_fails(&command.env("PATH", path).attempt(), &["for LLVM 19 or later, and finds none", "DISAN_TRANSLATOR"]);
    command.env("DISAN_TRANSLATOR", translator_19()).succeed();
    assert!(fs::read(build.0.path("in.spv")).unwrap() == build.stock("in.bc -o -"));
}

#[test]
fn a_script_that_leads_back_to_the_shim_does_not_loop() {
    let build = Build::new(&[]);
    build.script("bin/llvm-spirv", "[ $1 = --version ] && echo LLVM version 19.1 || exec shim/llvm-spirv \"$@\"");
    let output = build.command("in.bc").attempt();
    assert_fails(&output, &["error: disan does not know the attribute"]);
    assert_eq!(text(&output.stderr).matches("[handed-on]").count(), 1);
}

#[test]
fn a_module_that_crashes_disan_is_handed_on() {
    let build = Build::new(&[]);
    build.script("bin/llvm-spirv", "[ $1 = --version ] && echo LLVM version 99.0 || echo \"$@\"");
    let (sound, mut random) = (fs::read(build.0.path("in.bc")).unwrap(), fastrand::Rng::with_seed(1));
    let crashes = (0..2_000).any(|_| {
        let mut bytes = sound.clone();
        bytes[random.usize(64..sound.len())] ^= 1 << random.u8(..8);
        let mut report = Command::new("timeout");
        let output =
            report.args(["1", env!("CARGO_BIN_EXE_disan"), "report"]).arg(build.0.write("damaged.bc", bytes)).attempt();
        text(&output.stderr).contains("reader crashed")
    });
    assert!(crashes);
    let output = build.command("damaged.bc -o out.spv").succeed();
    assert_eq!(text(&output.stdout), "damaged.bc -o out.spv\n");
    assert!(text(&output.stderr).contains("warning: disan crashed on this module; "), "{output:?}");
}

#[test]
fn icpx_links_and_runs_what_disan_cannot_convert() {
    let (work, source) = (Work::new(), root("testdata/sycl/extensions/private_alloca.cpp"));
    work.shim(&[]);
    let messages = text(&work.icpx().arg("-O2").args(UNKNOWN_ATTRIBUTE.split(' ')).arg(&source).succeed().stderr);
    assert!(messages.contains("/bin/compiler/llvm-spirv takes over [handed-on]"), "{messages}");
    assert!(!messages.contains("typeinfo name for"), "{messages}");
    assert!(!work.run_program("a.out", &source).is_empty());
}
