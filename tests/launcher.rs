//! `disan cc` in front of clang. `launcher_sycl.rs` has icpx.

mod common;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::{Command, Output};

use common::sycl::check_modules;
use common::{Run, Work, disan, disassemble, lab, root, text};
use pretty_assertions::assert_eq;

const BITCODE: &str = "-target spir64 -emit-llvm -c -g -O2";
const SPIRV: &str = "--target=spirv64 -c -g -O2";

fn clang_23() -> String {
    lab("clang-23/bin/clang-23").to_str().unwrap().into()
}

const UNPREPARED: &str = "[not-prepared]\npair.cl: note: building with -O0 would keep them\n";

/// A folder with `pair.cl`, in which commands run. No temporary file may be left at its end.
struct Project(Work);

impl Project {
    fn new() -> Self {
        let work = Work::new();
        fs::create_dir(work.path("temporary files")).unwrap();
        fs::copy(root("testdata/launcher/pair.cl"), work.path("pair.cl")).unwrap();
        Self(work)
    }

    /// The line is split as by a shell.
    fn plain(&self, line: &str) -> Command {
        let words = shlex::split(line).unwrap();
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).current_dir(self.0.folder()).env("TMPDIR", self.0.path("temporary files"));
        command
    }

    fn launched(&self, line: &str) -> Command {
        self.plain(&format!("'{}' cc {line}", env!("CARGO_BIN_EXE_disan")))
    }

    fn script(&self, name: &str, body: &str) -> PathBuf {
        let script = self.0.write(name, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(&script, fs::Permissions::from_mode(0o755)).unwrap();
        script
    }

    /// Checks that disan wrote the file, and gave the struct a location.
    #[track_caller]
    fn assert_keeps_pair(&self, spirv: &str) {
        assert!(self.keeps_pair(spirv), "{}", disassemble(&self.0.path(spirv)));
    }

    fn keeps_pair(&self, spirv: &str) -> bool {
        check_modules(&[self.0.path(spirv)]);
        let assembly = disassemble(&self.0.path(spirv));
        let ids = |is_it: &dyn Fn(&str) -> bool| -> Vec<_> {
            assembly.lines().filter(|line| is_it(line)).filter_map(|line| line.split(' ').next()).collect()
        };
        let name = ids(&|line| line.ends_with("OpString \"pair\""))[0];
        let variables = ids(&|line| line.contains(&format!("DebugLocalVariable {name} ")));
        let is_located = |line: &str| {
            let is_about = |record| variables.iter().any(|variable| line.contains(&format!("{record} {variable} ")));
            let operand = line.split(' ').nth(7).unwrap_or_default();
            ["DebugValue", "DebugDeclare"].into_iter().any(is_about)
                && !assembly.contains(&format!("{operand} = OpUndef"))
        };
        assembly.lines().any(is_located)
    }

    /// Checks that the launcher makes no difference to what a command says, and gives that.
    #[track_caller]
    fn assert_same(&self, line: &str) -> Output {
        let [plain, launched] = [self.plain(line).attempt(), self.launched(line).attempt()];
        assert_eq!(text(&plain.stderr), text(&launched.stderr), "{line}");
        assert!(plain == launched, "{line}");
        launched
    }
}

impl Drop for Project {
    fn drop(&mut self) {
        let left = fs::read_dir(self.0.path("temporary files")).unwrap().count();
        assert!(left == 0 || std::thread::panicking(), "a temporary file is left");
    }
}

#[test]
fn every_clang_keeps_a_struct_in_one_step_or_two() {
    let project = Project::new();
    for clang in ["clang-15", "clang-19", "clang-22", &clang_23()] {
        let said = text(&project.launched(&format!("{clang} {SPIRV} pair.cl -o one.spv")).succeed().stderr);
        let unprepared = "pair.cl: note: disan only translates for clang 15; from clang 19 on, it also prepares the \
                          debug info for the optimizer [not-prepared]\n";
        assert_eq!(said, if clang == "clang-15" { unprepared } else { "" });
        project.assert_keeps_pair("one.spv");
        project.launched(&format!("{clang} {BITCODE} pair.cl")).succeed();
        assert_eq!(project.0.convert(&project.0.path("pair.bc"), &[]).warnings, "");
        project.assert_keeps_pair("out.spv");
    }
}

#[test]
fn without_the_launcher_the_struct_is_lost() {
    let project = Project::new();
    project.plain(&format!("clang-22 {BITCODE} pair.cl")).succeed();
    project.0.convert(&project.0.path("pair.bc"), &[]);
    assert!(!project.keeps_pair("out.spv"));
}

#[test]
fn a_kernels_local_memory_is_a_variable_of_its_inlined_body_once() {
    let project = Project::new();
    let mut module = project.0.compile(&project.0.path("pair.cl"), "clang-22 -g -O2");
    for _ in 0..2 {
        let text = disan().arg("sanitize").arg(&module).args(["-S", "--no-compute", "-o", "-"]).read();
        assert_eq!(text.matches("#dbg_value(ptr addrspace(3) @k.shared").count(), 1, "{text}");
        module = project.0.write("again.ll", text);
    }
}

#[test]
fn diagnostics_and_status_are_the_compilers() {
    let project = Project::new();
    project.0.write("bad.cl", "kernel void k() { missing(); }");
    for clang in ["clang-19", "clang-22"] {
        for (flags, part) in [
            ("-DWARN -Wall -Wno-pass-failed -Wno-such-warning -Lunused pair.cl", "unused variable"),
            ("-DWARN -Wall pair.cl", "loop not unrolled"),
            ("-DWARN -Werror pair.cl", "error: loop not unrolled"),
            ("-Rpass=inline -fcolor-diagnostics bad.cl pair.cl", "missing"),
            ("--no-such-flag pair.cl", "no-such-flag"),
            ("gone.cl", "no such file"),
        ] {
            let messages = text(&project.assert_same(&format!("{clang} {BITCODE} {flags}")).stderr);
            assert!(messages.contains(part), "{messages}");
        }
    }
}

#[test]
fn a_failure_removes_the_old_output_and_spares_the_other_files() {
    let project = Project::new();
    project.0.write("bad.cl", "error");
    project.0.write("bad.o", "old");
    assert_eq!(project.launched(&format!("clang-22 {SPIRV} bad.cl pair.cl")).attempt().status.code(), Some(1));
    assert!(!project.0.path("bad.o").exists());
    project.assert_keeps_pair("pair.o");
}

#[test]
fn a_terminal_gets_colours() {
    let project = Project::new();
    let on_terminal = |launcher: &str| {
        let line = format!("{launcher} clang-22 {BITCODE} -DWARN -Wall -Wno-pass-failed -Lunused pair.cl");
        project.plain("script -qec").args([&line, "/dev/null"]).env("TERM", "xterm").env_remove("NO_COLOR").read()
    };
    let plain = on_terminal("");
    assert!(plain.contains("\x1b["), "{plain}");
    assert_eq!(on_terminal(&format!("'{}' cc", env!("CARGO_BIN_EXE_disan"))), plain);
}

#[test]
fn what_makes_no_device_code_with_debug_info_is_left_alone() {
    let project = Project::new();
    project.0.write("host.c", "int main() {}");
    for flags in [
        "--version",
        "-target spir64 -print-target-triple",
        "-target spir64 -g -O2 -E pair.cl",
        "-target spir64 -g -O2 -M pair.cl",
        "-target spir64 -g -O2 -emit-llvm -c -### pair.cl",
        "-target spir64 -O2 -emit-llvm -c pair.cl -o -",
        "-target spir64 -g -O0 -emit-llvm -c pair.cl -o -",
        "--target=spirv64 -O2 -c pair.cl -o -",
        "-g -O2 -S host.c -o -",
    ] {
        let output = project.assert_same(&format!("clang-22 {flags}"));
        assert!(output.status.success() && output.stdout.len() + output.stderr.len() > 0, "{flags}");
    }
}

#[test]
fn a_host_compiler_takes_the_launchers_place_with_its_arguments() {
    let project = Project::new();
    project.script("host", r#"printf '%s|' $PPID "$@"; exit 7"#);
    let output = project.launched("./host -g --help -- 'a b' --quiet ''").attempt();
    assert_eq!(text(&output.stdout), format!("{}|-g|--help|--|a b|--quiet||", std::process::id()));
    assert_eq!(output.status.code(), Some(7));
    assert!(text(&project.launched("./gone").attempt().stderr).starts_with("./gone: error: cannot run it"));
}

#[test]
fn odd_paths_response_files_and_side_files_work() {
    let project = Project::new();
    project.0.write("a $header.h", "");
    fs::copy(project.0.path("pair.cl"), project.0.path("my pair;1.cl")).unwrap();
    project.0.write("flags", format!("{SPIRV} -include 'a $header.h' '-DTEXT=\"a\"\n' 'my pair;1.cl'"));
    project.launched("clang-22 @flags -MD -MF 'my pair.d' -MJ entry.json -o 'my pair.spv'").succeed();
    project.assert_keeps_pair("my pair.spv");
    let read = |name| fs::read_to_string(project.0.path(name)).unwrap();
    project.plain("clang-22 @flags -MD -MF plain.d -o 'my pair.spv'").attempt();
    assert_eq!(read("my pair.d"), read("plain.d"));
    assert!(read("plain.d").contains("header") && read("entry.json").contains("my pair;1.cl"));
}

#[test]
fn a_compile_needs_no_temporary_folder() {
    let project = Project::new();
    let output = project.launched(&format!("clang-22 {BITCODE} pair.cl")).env("TMPDIR", "gone").succeed();
    assert!(
        text(&output.stderr).contains("the compiler runs without disan [not-prepared]\ndisan: note: set TMPDIR"),
        "{output:?}"
    );
    assert!(project.0.path("pair.bc").exists());
}

#[test]
fn standard_input_and_output_work() {
    let project = Project::new();
    let mut command = project.launched(&format!("clang-22 {SPIRV} -x cl - -o -"));
    project.0.write("piped.spv", command.stdin(fs::File::open(project.0.path("pair.cl")).unwrap()).succeed().stdout);
    project.assert_keeps_pair("piped.spv");
}

#[test]
fn saved_temporary_files_stay() {
    // Clang cannot read its own preprocessed OpenCL C with the standard header.
    let path = format!("{}:{}", lab("spirv-tools/bin").display(), std::env::var("PATH").unwrap());
    for clang in ["clang-19", "clang-22"] {
        let project = Project::new();
        project.launched(&format!("{clang} {SPIRV} -cl-no-stdinc -save-temps pair.cl")).env("PATH", &path).succeed();
        project.assert_keeps_pair("pair.o");
        assert!(project.0.path("pair.cli").exists() && project.0.path("pair.bc").exists());
    }
}

#[test]
fn what_disan_refuses_goes_to_clangs_own_back_end() {
    let project = Project::new();
    let line = format!("clang-22 {SPIRV} {} pair.cl", common::sycl::UNKNOWN_ATTRIBUTE);
    let warning = text(&project.launched(&line).succeed().stderr);
    assert!(warning.contains("the compiler's own back end takes over [handed-on]\npair.cl:"), "{warning}");
    let assembly = disassemble(&project.0.path("pair.o"));
    assert!(assembly.contains("OpEntryPoint") && !assembly.contains("Converted by disan"));
    assert_eq!(project.launched(&format!("--no-hand-on {line}")).attempt().status.code(), Some(1));
}

#[test]
fn hip_builds() {
    let project = Project::new();
    for (clang, target) in [("clang-19", "--offload=spirv64"), ("clang-22", "--offload-arch=amdgcnspirv")] {
        let flags = "-nogpulib -nogpuinc --offload-device-only --no-gpu-bundle-output -g -O2 -c -o hip.out";
        let mut command = project.launched(&format!("{clang} {target} {flags}"));
        command.arg(root("testdata/hip.hip")).env("DISAN_TRANSLATOR", common::llvm_spirv().get_program()).succeed();
        let bundle = fs::read(project.0.path("hip.out")).unwrap();
        assert!(bundle.windows(4).any(|word| word == 0x0723_0203_u32.to_le_bytes()), "{target}");
    }
}

/// A compiler whose one job runs `body`, with its output in `$out` and its input in `$in`.
fn mock_compiler(project: &Project, body: &str) {
    let job = "./job -cc1 -triple spir64 -emit-llvm-bc -O2 -debug-info-kind=limited -o out.bc -x cl pair.cl";
    project.script("spir-compiler", &format!("printf ' \"%s\"' {job} >&2; echo >&2"));
    project.script("job", &format!("out=$8 in=${{11}}\n{body}"));
}

#[test]
fn bitcode_that_is_not_understood_passes_unchanged_with_a_warning() {
    let project = Project::new();
    mock_compiler(&project, r#"if [ "$in" = pair.cl ]; then echo novel; else cat "$in"; fi >"$out""#);
    let warning = text(&project.launched("./spir-compiler").succeed().stderr);
    assert!(warning.starts_with("pair.cl: warning: disan does not understand") && warning.ends_with(UNPREPARED));
    assert_eq!(fs::read_to_string(project.0.path("out.bc")).unwrap(), "novel\n");
}

#[test]
fn a_compiler_that_refuses_the_second_stage_still_builds() {
    let project = Project::new();
    project.plain(&format!("clang-22 {BITCODE} pair.cl")).succeed();
    mock_compiler(&project, r#"[ "$in" = pair.cl ] && cp pair.bc "$out""#);
    let warning = text(&project.launched("./spir-compiler").succeed().stderr);
    assert!(warning.contains("does not take the prepared bitcode") && warning.ends_with(UNPREPARED));
    assert!(fs::read(project.0.path("out.bc")).unwrap() == fs::read(project.0.path("pair.bc")).unwrap());
}

#[test]
fn an_interrupt_reaches_the_job_and_then_ends_the_launcher() {
    for (name, number) in [("HUP", 1), ("TERM", 15)] {
        let project = Project::new();
        mock_compiler(
            &project,
            &format!("trap 'touch told; kill $!; exit 1' {name}; sleep 20 & kill -{name} $PPID; wait"),
        );
        assert_eq!(project.launched("./spir-compiler").attempt().status.signal(), Some(number));
        assert!(project.0.path("told").exists());
    }
}

#[test]
fn ccache_keeps_the_launchers_results_apart() {
    let project = Project::new();
    let line = format!("ccache clang-22 {SPIRV} pair.cpp -o pair.spv");
    project.0.write(
        "pair.cpp",
        "struct P { long a, b; }; long f(volatile long *o) { P pair{o[0], o[1]}; return pair.a * pair.b; }",
    );
    let cached = |mut command: Command| {
        text(&command.env("CCACHE_DIR", project.0.path("cache")).env("DISAN_VERBOSE", "1").succeed().stdout)
    };
    cached(project.plain(&line));
    for hits in ["0", "1"] {
        cached(project.launched(&line));
        check_modules(&[project.0.path("pair.spv")]);
        assert!(cached(project.plain("ccache --print-stats")).contains(&format!("direct_cache_hit\t{hits}\n")));
        fs::remove_file(project.0.path("pair.spv")).unwrap();
    }
}

#[test]
fn every_command_reads_clang_23() {
    let project = Project::new();
    let input = project.0.compile(&project.0.path("pair.cl"), &format!("{} -g -O2", clang_23()));
    let converted = project.0.convert(&input, &[]);
    assert_eq!(converted.warnings, "");
    assert!(converted.read_back.contains("DIGlobalVariable(name: \"shared\""), "{}", converted.read_back);
    assert!(
        disan().arg("sanitize").arg(&input).args(["-S", "-o", "-", "--deny-warnings"]).read().contains("\"shared\"")
    );
    assert!(disan().arg("report").arg(&input).read().contains("pair"));
    disan().arg("check").arg(&input).succeed();
    Command::new(project.0.shim(&["--deny-warnings"]).join("llvm-spirv")).arg(&input).succeed();
}

#[test]
fn code_that_only_llvm_23_has_names_both_versions() {
    let project = Project::new();
    let source = project.0.write("new.ll", "target triple = \"spir64\"\ndefine void @f(b8 %byte) { ret void }");
    let output = disan().arg("report").arg(project.0.compile(&source, &clang_23())).attempt();
    let message = text(&output.stderr);
    assert_eq!(output.status.code(), Some(1));
    assert!(message.contains("written by LLVM 23.") && message.contains(disan::LLVM_VERSION), "{message}");
}
