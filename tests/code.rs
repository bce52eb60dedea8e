//! One test for each input that is about what the code means. `testdata/README.md` says what the files state.

mod common;

use std::path::Path;

use common::folders::Check;
use common::{Run, Work, directives, text};
use pretty_assertions::assert_eq;

const FOLDERS: [(&str, &str, Check); 3] =
    [("testdata/kernels", "cl", kernel), ("testdata/refused", "cl", refused), ("testdata/refused", "ll", refused)];

fn main() {
    common::folders::run(&FOLDERS);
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
