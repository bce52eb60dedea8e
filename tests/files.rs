//! One test for each input that is about debug info. `testdata/README.md` says what each folder's files state.

mod common;

use std::path::Path;
use std::process::Command;

use common::folders::{Check, file_check};
use common::{Run, SETS, Work, directives};
use pretty_assertions::assert_eq;

const FOLDERS: [(&str, &str, Check); 7] = [
    ("spec/cases", "ll", case),
    ("testdata/cases", "ll", case),
    ("testdata/cases", "cl", case),
    ("testdata/ladder", "cl", ladder),
    ("testdata/ladder", "ll", ladder),
    ("testdata/ladder", "cpp", sycl_ladder),
    ("testdata/sycl", "cpp", sycl),
];

fn main() {
    common::folders::run(&FOLDERS);
}

fn case(path: &Path) {
    let work = Work::new();
    let checks = ["CHECK", "CHECK-DAG", "OPENCL", "OPENCL-DAG", "RECORDS", "SPIRV", "WARNING", "REPORT"];
    // Every case must be valid and read back. One that pins its output also lists all its warnings.
    let is_pinned = checks.iter().any(|key| !directives(path, key).is_empty());
    let input = &work.input(path, &format!("clang-19 -g -O2 {}", directives(path, "FLAGS").join(" ")));
    for (prefix, command) in [("PREPASS", &["sanitize", "-S", "-o", "-"][..]), ("REPORT", &["report"])] {
        if !directives(path, prefix).is_empty() {
            file_check(&work, path, &[prefix], &common::disan().args(command).arg(input).read());
        }
    }
    let mut allowed = common::capabilities(&work.convert(input, &["--debug-set", "none"]).spirv);
    allowed.extend(directives(path, "ADDS"));

    for set in SETS {
        let converted = work.convert(input, &["--debug-set", set]);
        let is_default = set == SETS[0];
        file_check(&work, path, &["CHECK", if is_default { "OPENCL" } else { "NONSEMANTIC" }], &converted.read_back);
        if !directives(path, "RECORDS").is_empty() {
            let records = Work::new().convert(input, &["--debug-set", set, "--no-compute"]).read_back;
            file_check(&work, path, &["RECORDS"], &records);
        }
        if set == SETS[2] {
            file_check(&work, path, &["DRAFT"], &converted.read_back);
        }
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
