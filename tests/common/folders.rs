//! Makes each file of a folder one test.

use std::path::Path;
use std::process::Command;

use libtest_mimic::{Arguments, Trial};

use super::{Run, Work};

pub type Check = fn(&Path);

/// Each row is a folder, an extension, and what to do with those files.
pub fn run(folders: &[(&str, &str, Check)]) {
    let trials = folders.iter().flat_map(|&(folder, extension, check)| {
        super::files(folder, extension).into_iter().map(move |path| {
            Trial::test(format!("{folder}/{}", path.file_name().unwrap().display()), move || {
                check(&path);
                Ok(())
            })
        })
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}

pub fn file_check(work: &Work, checks: &Path, prefixes: &[&str], input: &str) {
    let source = std::fs::read_to_string(checks).unwrap();
    if prefixes.iter().any(|prefix| ["; ", "// "].iter().any(|comment| source.contains(&format!("{comment}{prefix}"))))
    {
        let mut command = Command::new("FileCheck-22");
        command.arg(checks).arg("--allow-unused-prefixes").arg(format!("--check-prefixes={}", prefixes.join(",")));
        command.arg("--input-file").arg(work.write("checked.txt", input)).succeed();
    }
}
