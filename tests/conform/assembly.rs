//! The valid module of `testdata/violations`, which tests change as text.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::common::{Run, Work, lab, root};

pub fn valid_source() -> String {
    fs::read_to_string(root("testdata/violations/valid.spvasm")).unwrap()
}

pub fn assemble(work: &Work, source: &str) -> PathBuf {
    let mut assembler = Command::new(lab("spirv-tools/bin/spirv-as"));
    assembler
        .args(["--target-env", "spv1.2", "-o"])
        .arg(work.path("m.spv"))
        .arg(work.write("m.spvasm", source))
        .succeed();
    work.path("m.spv")
}
