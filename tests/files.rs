//! One test for each input under `spec/cases` and `testdata`. `testdata/README.md` says what each folder's files state.

mod common;

use std::path::Path;
use std::process::Command;

use common::{Run, SETS, Work, directives, text};
use libtest_mimic::{Arguments, Trial};
use pretty_assertions::assert_eq;

type Check = fn(&Path);

const FOLDERS: [(&str, &str, Check); 9] = [
    ("spec/cases", "ll", case),
    ("testdata/cases", "ll", case),
    ("testdata/kernels", "cl", kernel),
    ("testdata/ladder", "cl", ladder),
    ("testdata/ladder", "ll", ladder),
    ("testdata/ladder", "cpp", sycl_ladder),
    ("testdata/sycl", "cpp", sycl),
    ("testdata/refused", "cl", refused),
    ("testdata/refused", "ll", refused),
];

fn main() {
    let trials = FOLDERS.into_iter().flat_map(|(folder, extension, check)| {
        common::files(folder, extension).into_iter().map(move |path| {
            Trial::test(format!("{folder}/{}", path.file_name().unwrap().display()), move || {
                check(&path);
                Ok(())
            })
        })
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}

fn file_check(work: &Work, checks: &Path, prefixes: &[&str], input: &str) {
    let source = std::fs::read_to_string(checks).unwrap();
    if prefixes.iter().any(|prefix| source.contains(&format!("; {prefix}"))) {
        let mut command = Command::new("FileCheck-22");
        command.arg(checks).arg("--allow-unused-prefixes").arg(format!("--check-prefixes={}", prefixes.join(",")));
        command.arg("--input-file").arg(work.write("checked.txt", input)).succeed();
    }
}

fn case(path: &Path) {
    let work = Work::new();
    let checks = ["CHECK", "CHECK-DAG", "OPENCL", "OPENCL-DAG", "SPIRV", "WARNING"];
    // Every case must be valid and read back. One that pins its output also lists all its warnings.
    let is_pinned = checks.iter().any(|key| !directives(path, key).is_empty());
    let mut allowed = common::capabilities(&work.convert(path, &["--debug-set", "none"]).spirv);
    allowed.extend(directives(path, "ADDS"));

    for set in SETS {
        let converted = work.convert(path, &["--debug-set", set]);
        let is_default = set == SETS[0];
        file_check(&work, path, &["CHECK", if is_default { "OPENCL" } else { "NONSEMANTIC" }], &converted.read_back);
        file_check(&work, path, &["SPIRV"], &common::disassemble(&converted.spirv));
        let added: Vec<_> =
            common::capabilities(&converted.spirv).into_iter().filter(|name| !allowed.contains(name)).collect();
        assert_eq!(added, [""; 0], "debug info adds a capability in {set}");
        if is_default && is_pinned {
            let (found, expected): (Vec<_>, _) = (
                converted.warnings.lines().filter(|line| line.contains(": warning: ")).collect(),
                directives(path, "WARNING"),
            );
            let is_as_expected =
                found.len() == expected.len() && found.iter().zip(&expected).all(|(found, part)| found.contains(part));
            assert!(is_as_expected, "expected the warnings {expected:#?}, and found {found:#?}");
        }
    }
}

/// Old and new compilers, which differ in how they write images and in what their optimizers make.
const COMPILERS: [&str; 4] = ["clang-22 -O0", "clang-22 -O3", "clang-19 -Os", "clang-15 -O2"];

fn kernel(path: &Path) {
    let work = Work::new();
    let (flags, launch) = (directives(path, "FLAGS").join(" "), directives(path, "LAUNCH").join(" "));
    let printed: String = directives(path, "PRINTS").into_iter().map(|line| line + "\n").collect();
    work.convert(&work.compile(path, &format!("clang-22 -g -O1 -target spirv32 {flags}")), &[]);
    for compiler in COMPILERS {
        let converted = work.convert(&work.compile(path, &format!("{compiler} -g {flags}")), &[]);
        // The kernel's first word is the line of a check that failed, and its second says that it ran to its end.
        assert_eq!(
            common::run_kernel(&converted.spirv, &flags, &launch),
            format!("{printed}0\n1\n"),
            "with {compiler}"
        );
    }
}

fn ladder(path: &Path) {
    let work = Work::new();
    let input = work.input(path, "clang-19 -g -O2");
    for set in SETS {
        debug(&work, path, &work.convert(&input, &["--debug-set", set]).spirv);
    }
    let pre_pass = common::PrePass::new(&work);
    for set in SETS {
        pre_pass.command(set).arg(&input).arg("-o").arg(work.path("via.spv")).succeed();
        debug(&work, path, &work.path("via.spv"));
    }
}

fn debug(work: &Work, source: &Path, spirv: &Path) {
    for options in ["-g -cl-opt-disable", "-g"] {
        let mut host = Command::new(common::host());
        host.on_cpu_device().arg(spirv).args(["k", options]).args(directives(source, "LAUNCH").join(" ").split(' '));
        common::debugger::check(work, source, &host, options == "-g");
    }
}

fn sycl_ladder(path: &Path) {
    let work = Work::new();
    work.shim(&[]);
    work.icpx().args(["-O2", "-c", "-o", "object.o"]).arg(path).succeed();
    debug_program(&work, path);
    // Only that build both reads icpx's bitcode and writes what its llvm-spirv reads.
    if common::PrePass::version() == "21" {
        common::PrePass::new(&work);
        std::fs::remove_dir_all(work.path("shim")).unwrap();
        std::fs::rename(work.path("via"), work.path("shim")).unwrap();
        debug_program(&work, path);
    }
}

fn debug_program(work: &Work, path: &Path) {
    for set in SETS {
        work.icpx().args(["object.o", "-Xspirv-translator", &common::translator_flags(set)[0]]).succeed();
        for options in ["-cl-opt-disable", ""] {
            let mut program = Command::new(work.path("a.out"));
            program.on_cpu_device().env("SYCL_PROGRAM_APPEND_COMPILE_OPTIONS", options);
            common::debugger::check(work, path, &program, options.is_empty());
        }
    }
}

fn sycl(path: &Path) {
    for level in ["-O0", "-O2"] {
        let work = Work::new();
        work.shim(&[]);
        work.icpx().arg(level).arg(path).succeed();
        common::sycl::check_modules(&work.run_program("a.out", path));
    }
}

fn refused(path: &Path) {
    let work = Work::new();
    let input = work.input(path, "clang-22 -g -O2 -cl-std=CL2.0");
    let output = common::disan().arg("convert").arg(input).arg("-o").arg(work.path("out.spv")).attempt();
    let (message, expected) = (text(&output.stderr), directives(path, "ERROR"));
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(!expected.is_empty() && expected.iter().all(|part| message.contains(part)), "{message}");
    assert!(!work.path("out.spv").exists());
}
