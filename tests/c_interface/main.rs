//! The shared library and its header, as programs in C and Python meet them.

#[path = "../common/mod.rs"]
mod common;
mod release;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use common::{Run, Work, c_library, disan, large, root, text};
use pretty_assertions::assert_eq;
use regex::Regex;
use serde_json::{Value, json};

const OK: i32 = 0;
const BAD_ARGUMENT: i32 = 1;
const BAD_MODULE: i32 = 2;
const UNSUPPORTED: i32 = 3;
const ABANDONED: i32 = 4;

const WITH_WARNINGS: &str = "testdata/messages/inputs/expressions.ll";
const UNKNOWN_ATTRIBUTE: &str = "testdata/refused/unknown-attribute.ll";

static LIBRARY: LazyLock<PathBuf> = LazyLock::new(|| c_library::build(&["--test", "c_interface"]));

fn blur(work: &Work) -> PathBuf {
    work.compile(&root("examples/blur.cl"), "clang-22 -g -O2")
}

/// Modules that end in success, in warnings, and in each kind of error.
fn mixed_modules(work: &Work) -> Vec<PathBuf> {
    let broken = work.write("broken.ll", "define");
    vec![blur(work), root(WITH_WARNINGS), root(UNKNOWN_ATTRIBUTE), root("testdata/refused/invalid-code.ll"), broken]
}

/// What the command prints. Nothing may come on standard error, since the library does not print.
fn read_silent(command: &mut Command) -> String {
    let output = command.succeed();
    assert_eq!(text(&output.stderr), "");
    text(&output.stdout)
}

fn host(work: &Work, check: &str, modules: &[PathBuf]) -> Command {
    let mut command = Command::new(c_library::compile(work, &LIBRARY, &root("tests/c_interface/host.c")));
    command.arg(check).args(modules);
    command
}

struct Translator {
    work: Work,
    program: PathBuf,
}

impl Translator {
    fn new() -> Self {
        let work = Work::new();
        Self { program: c_library::compile(&work, &LIBRARY, &root(c_library::TRANSLATOR)), work }
    }

    /// The status and the log.
    fn call(&self, job: &str, input: &Path, options: &str) -> (i32, String) {
        let mut command = Command::new(&self.program);
        let output = command.arg(job).arg(input).arg(self.work.path("out")).args(options.split_whitespace()).attempt();
        assert_eq!(text(&output.stderr), "");
        (output.status.code().unwrap(), text(&output.stdout))
    }

    /// Holds the output and the warnings against those of a command.
    fn assert_same(&self, job: &str, input: &Path, options: &str, command: &mut Command) {
        let expected = command.arg(input).args(["-o", "-"]).succeed();
        let warnings = text(&expected.stderr).replace(input.to_str().unwrap(), "<module>");
        assert_eq!(self.call(job, input, options), (OK, warnings), "{options}");
        assert!(fs::read(self.work.path("out")).unwrap() == expected.stdout, "{input:?} differs with {options}");
    }
}

#[test]
fn it_converts_as_the_shim_does() {
    let translator = Translator::new();
    let work = &translator.work;
    disan().arg("shim").arg(work.path("shim")).args(["--no-hand-on", "--max-warnings=0"]).succeed();
    let compare = |input: &Path, flags: &str, own: &str| {
        let mut shim = Command::new(work.path("shim/llvm-spirv"));
        shim.args(flags.split_whitespace()).env("DISAN_FLAGS", own);
        translator.assert_same("convert", input, &format!("{own} {flags}"), &mut shim);
    };
    let icpx_flags = common::icpx_flags();
    for input in [blur(work), root(WITH_WARNINGS), root("spec/cases/salvaged-arithmetic.ll")] {
        for flags in ["", &icpx_flags, "-spirv-max-version 1.2 --spirv-fp-contract=off"] {
            compare(&input, flags, "");
        }
        for own in ["--pin", "--no-compute", "--pin --no-compute", "--no-compute --pin"] {
            compare(&input, "", own);
        }
    }
    for own in ["--ignore=colour", "--ignore colour --ignore other"] {
        compare(&root(UNKNOWN_ATTRIBUTE), "", own);
    }
}

#[test]
fn it_sanitizes_as_the_command_does() {
    let translator = Translator::new();
    let compare = |input: &Path, options: &str, flags: &str| {
        let mut command = disan();
        command.args(["sanitize", "--max-warnings=0"]).args(flags.split_whitespace());
        translator.assert_same("sanitize", input, options, &mut command);
    };
    let icpx_flags = common::icpx_flags();
    for input in [blur(&translator.work), root(WITH_WARNINGS)] {
        for same in ["", "--pin", "--no-compute", "--for nonsemantic-200"] {
            compare(&input, same, same);
        }
        compare(&input, &icpx_flags, "--for nonsemantic-200");
        compare(&input, "--spirv-mem2reg --spirv-ext=+SPV_OF_tomorrow", "");
    }
    for same in ["", "--for=ptx-lines"] {
        compare(&root("testdata/ptx/kernel.ll"), same, same);
    }
}

#[test]
fn a_wrong_option_is_named() {
    let translator = Translator::new();
    for (job, options, problem) in [
        ("convert", "--spirv-max-version=2.0", "`--spirv-max-version` cannot be '2.0'"),
        ("convert", "--spirv-ext", "`--spirv-ext` needs a value"),
        ("convert", "--ignore", "`--ignore` needs a value"),
        ("convert", "-r", "disan does not have llvm-spirv's `-r`"),
        ("convert", "--for=ptx", "disan does not have llvm-spirv's `--for=ptx`"),
        ("convert", "-o k.spv", "the options name the file 'k.spv'"),
        ("convert", "@flags", "the options name the file '@flags'"),
        ("sanitize", "--for=vulkan", "'vulkan' is none of the profiles"),
        ("sanitize", "--pinn", "disan does not have llvm-spirv's `--pinn`"),
        ("sanitize", "--spirv-debug-info-version=5", "`--spirv-debug-info-version` cannot be '5'"),
    ] {
        let (status, log) = translator.call(job, &root(WITH_WARNINGS), options);
        assert!(status == BAD_ARGUMENT && log.starts_with(&format!("disan: error: {problem}")), "{options}: {log}");
    }
}

#[test]
fn a_refused_module_gets_its_status_and_its_reason() {
    let translator = Translator::new();
    let file = |name: &str, content: &str| translator.work.write(name, content);
    for (input, expected, reason) in [
        (root(UNKNOWN_ATTRIBUTE), UNSUPPORTED, "the option `--ignore=colour` drops it"),
        (root("testdata/refused/thread-local.ll"), UNSUPPORTED, "cannot convert a thread-local variable"),
        (root("testdata/refused/host-module.ll"), BAD_MODULE, "the module is for x86_64"),
        (root("testdata/refused/invalid-code.ll"), BAD_MODULE, "not valid LLVM IR"),
        (file("spirv", "\x03\x02\x23\x07"), BAD_MODULE, "SPIR-V already"),
        (file("typed.ll", "\ndeclare void @f(ptr*)"), BAD_MODULE, "<module>:2:20: error: "),
        (
            file("nul.ll", "target triple = \"spir64\"\n@\"g\" = addrspace(1) global i8 0 \"a\\00b\""),
            UNSUPPORTED,
            "a\\u{0}b",
        ),
    ] {
        let (status, log) = translator.call("convert", &input, "");
        assert!(status == expected && log.contains(reason), "{input:?}: {status} {log}");
    }
}

#[test]
fn null_empty_and_truncated_input_is_refused() {
    let work = Work::new();
    read_silent(&mut host(&work, "arguments", &[blur(&work)]));
}

#[test]
fn threads_get_what_one_call_gets() {
    let work = Work::new();
    assert_eq!(read_silent(&mut host(&work, "threads", &mixed_modules(&work))), "0000302222");
}

#[test]
fn a_small_stack_is_enough_for_deep_metadata_and_types() {
    let work = Work::new();
    let nested = "[1 x ".repeat(200) + "i32" + &"]".repeat(200);
    let types = format!("target triple = \"spir64\"\n@g = addrspace(1) global {nested} zeroinitializer");
    let deep = [work.write("scopes.ll", (large::SCOPES.module)(5_000)), work.write("types.ll", types)];
    read_silent(&mut host(&work, "small-stack", &deep));
}

#[test]
fn calls_leave_no_memory_behind() {
    let work = Work::new();
    read_silent(host(&work, "memory", &mixed_modules(&work)).env("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0"));
}

#[test]
fn signals_stay_as_they_were() {
    let work = Work::new();
    read_silent(&mut host(&work, "signals", &mixed_modules(&work)));
}

#[test]
fn a_lack_of_memory_fails_the_call_and_not_the_process() {
    let work = Work::new();
    let module = work.write("large.ll", (large::TYPEDEFS.module)(50_000));
    let statuses = read_silent(&mut host(&work, "scarcity", &[module]));
    assert!(statuses.starts_with(&format!("{ABANDONED} ")) && statuses.ends_with(&format!("\n{OK} \n")), "{statuses}");
}

#[test]
fn llvm_does_not_end_the_process_over_damaged_bitcode() {
    let work = Work::new();
    // The same bytes in every checkout, so that the same bits are changed.
    let mut clang = Command::new("clang-22");
    clang.current_dir(root("examples")).args(["-c", "-emit-llvm", "-target", "spir64", "-g", "-O2", "blur.cl"]);
    clang.args(["-fdebug-compilation-dir=.", "-o"]).arg(work.path("blur.bc")).succeed();
    let output = host(&work, "damage=29", &[work.path("blur.bc")]).succeed();
    let (endings, printed) = (text(&output.stdout), text(&output.stderr));
    let count = |start: &str| endings.lines().filter(|line| line.starts_with(start)).count();
    assert!(count(&format!("{ABANDONED} the module is damaged")) > 0, "{endings}");
    assert!(!endings.lines().any(str::is_empty), "the library has called `exit`");
    // A wild access is beyond the library. If malloc notices one, it prints a line and aborts.
    assert!(count("ABRT") == printed.lines().count() && !printed.contains("LLVM"), "{printed}");
}

#[test]
fn it_exports_only_the_header_and_needs_no_llvm() {
    let symbols = |which: &str| -> BTreeSet<String> {
        let names = Command::new("nm").args(["-D", "--format=just-symbols", which]).arg(&*LIBRARY).read();
        names.lines().map(|name| name.split('@').next().unwrap().to_owned()).collect()
    };
    let header = fs::read_to_string(root("capi/include/disan.h")).unwrap();
    let declaration = Regex::new(r"(?m)^\w.*\b(disan_\w+)\(").unwrap();
    assert_eq!(symbols("--defined-only"), declaration.captures_iter(&header).map(|found| found[1].into()).collect());

    let imports = symbols("--undefined-only");
    assert!(imports.contains("malloc"));
    let is_foreign = |name: &&String| name.starts_with("LLVM") || name.starts_with("_ZN");
    assert_eq!(imports.iter().find(is_foreign), None);

    let dynamic = Command::new("readelf").arg("-d").arg(&*LIBRARY).env("LC_ALL", "C").read();
    assert!(dynamic.contains(&format!("soname: [{}]", c_library::SONAME)), "{dynamic}");
    assert!(!dynamic.contains("LLVM") && !dynamic.contains("stdc++"), "{dynamic}");
}

#[test]
fn the_header_is_cpp_too() {
    let work = Work::new();
    let source = work.write("user.cpp", "#include <disan.h>\nint main() { disan_result_free(nullptr); }");
    let mut compiler = Command::new("c++");
    compiler.arg("-I").arg(root("capi/include")).arg(source).arg(&*LIBRARY).arg("-o").arg(work.path("user")).succeed();
}

fn from_python(module: &Path, other_llvm: &[&str]) -> Value {
    let mut python = Command::new("python3");
    python.arg(root("tests/c_interface/client.py")).arg(&*LIBRARY).arg(module).args(other_llvm);
    serde_json::from_str(&read_silent(&mut python)).unwrap()
}

#[test]
fn python_reads_the_output_and_each_field_of_a_warning() {
    let input = root(WITH_WARNINGS);
    let results = from_python(&input, &[]);
    assert_eq!(results["version"], disan().arg("--version").read().trim_end());
    assert_eq!(
        results["sanitize"]["output"],
        json!(disan().arg("sanitize").arg(&input).args(["-o", "-"]).succeed().stdout)
    );

    let context = disan::inkwell::context::Context::create();
    let module = disan::load(&context, fs::read(input).unwrap()).unwrap();
    let options = disan::flags::CommandLine::parse([]).unwrap().options().unwrap();
    let expected = disan::convert(&module, &options).unwrap();
    let warning = |finding: &disan::Finding| {
        let position = finding.position.as_ref().unwrap();
        json!({
            "code": finding.code, "message": finding.message, "help": finding.help,
            "file": position.file, "directory": position.directory, "line": position.line, "column": position.column,
        })
    };
    assert!(!expected.warnings.is_empty());
    assert_eq!(results["convert"]["warnings"], expected.warnings.iter().map(warning).collect::<Value>());
    assert_eq!(results["convert"]["output"], json!(bytemuck::cast_slice::<_, u8>(&expected.spirv.to_words())));
}

#[test]
fn another_llvm_in_the_process_changes_nothing_and_is_not_changed() {
    let work = Work::new();
    let module = blur(&work);
    let alone = from_python(&module, &[]);
    for other in ["libLLVM-15.so.1", "libLLVM.so.19.1", "libLLVM.so.22.1"] {
        for order in ["before", "after"] {
            assert!(from_python(&module, &[order, other]) == alone, "{other} {order}");
        }
    }
}
