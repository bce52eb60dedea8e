//! One test for each input that is about what the code means. `testdata/README.md` says what the files state.

mod common;

use std::path::{Path, PathBuf};
use std::process::Command;

use common::folders::{Check, file_check};
use common::{Run, Work, directives, text};
use pretty_assertions::assert_eq;

const FOLDERS: [(&str, &str, Check); 6] = [
    ("testdata/code", "ll", code),
    ("testdata/code", "cl", code),
    ("testdata/code", "clcpp", code),
    ("testdata/kernels", "cl", kernel),
    ("testdata/refused", "cl", refused),
    ("testdata/refused", "ll", refused),
];

fn main() {
    common::folders::run(&FOLDERS);
}

fn input(work: &Work, path: &Path) -> PathBuf {
    work.input(path, &format!("clang-19 -g -O2 {}", directives(path, "FLAGS").join(" ")))
}

/// One thing that code may mean, judged by the validator, a reader, the CPU device and the GPU compiler.
fn code(path: &Path) {
    let (work, flags) = (Work::new(), directives(path, "CONVERT").join(" "));
    let (input, flags): (_, Vec<_>) = (input(&work, path), flags.split_whitespace().collect());
    let source = std::fs::read_to_string(path).unwrap();
    let has = |key: &str| source.contains(&format!(" {key}"));
    assert!(["SPIRV", "GPU", "LAUNCH", "DROPS"].into_iter().any(has), "it expects nothing");

    let spirv = work.convert(&input, &flags).spirv;
    file_check(&work, path, &["SPIRV"], &common::disassemble(&spirv));
    if has("GPU") {
        file_check(&work, path, &["GPU"], &gpu_assembly(&work, &spirv));
    }
    for hint in directives(path, "DROPS") {
        let report = common::disan().arg("report").arg(&input).read();
        assert!(report.lines().any(|line| line.contains(&hint) && line.ends_with("[dropped-hint]")), "{report}");
    }
    if has("LAUNCH") {
        run(path, &spirv);
        // With the hints that icpx allows, the driver's optimizer takes more liberties.
        let mut shim = Command::new(work.shim(&["--no-hand-on"]).join("llvm-spirv"));
        if flags.is_empty() {
            shim.arg(format!("@{}", common::root("testdata/icpx-flags.rsp").display()));
            shim.arg(&input).arg("-o").arg(&spirv).succeed();
            run(path, &spirv);
        }
    }
}

fn run(path: &Path, spirv: &Path) {
    let (other, mut modules) = (Work::new(), spirv.as_os_str().to_owned());
    for name in directives(path, "LINKS") {
        modules.push(",");
        modules.push(other.convert(&input(&other, &path.with_file_name(name)), &[]).spirv);
    }
    let unoptimized = directives(path, "OPTIMIZED").is_empty().then_some("-cl-opt-disable");
    for options in [""].into_iter().chain(unoptimized) {
        let printed = common::run_kernel(modules.as_ref(), options, &directives(path, "LAUNCH").join(" "));
        assert_eq!(
            printed.lines().collect::<Vec<_>>().join(" "),
            directives(path, "GIVES").join(" "),
            "with '{options}'"
        );
    }
}

fn gpu_assembly(work: &Work, spirv: &Path) -> String {
    let mut ocloc = Command::new("ocloc");
    ocloc.current_dir(work.folder()).env("IGC_ShaderDumpEnable", "1").env("IGC_DumpToCustomDir", work.path("dump"));
    ocloc.args(["compile", "-spirv_input", "-device", "tgllp", "-file"]).arg(spirv).succeed();
    let dumps = std::fs::read_dir(work.path("dump")).unwrap().map(|entry| entry.unwrap().path());
    let listings = dumps.filter(|path| path.extension().is_some_and(|extension| extension == "asm"));
    listings.map(|path| std::fs::read_to_string(path).unwrap()).collect()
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

fn refused(path: &Path) {
    let work = Work::new();
    let input = work.input(path, "clang-22 -g -O2 -cl-std=CL2.0");
    let output = common::disan().arg("convert").arg(input).arg("-o").arg(work.path("out.spv")).attempt();
    let (message, expected) = (text(&output.stderr), directives(path, "ERROR"));
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(!expected.is_empty() && expected.iter().all(|part| message.contains(part)), "{message}");
    assert!(!work.path("out.spv").exists());
}
