//! The shared library of the C interface, and C programs that use it.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::{Run, Work, root};

pub const SONAME: &str = "libdisan_c.so.1";
/// A program that makes one call, from a file to a file.
pub const TRANSLATOR: &str = "tests/c_interface/translate.c";

/// Builds the library, which Cargo does not do for a test or a benchmark, and gives its file.
///
/// `target` names the running one, as in `--test NAME`. With it Cargo picks the same features, and does not compile
/// disan again.
pub fn build(target: &[&str]) -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(root("")).args(["build", "--locked", "--workspace", "--lib"]).args(target);
    let folder = Path::new(env!("CARGO_BIN_EXE_disan")).parent().unwrap();
    cargo.args(folder.ends_with("release").then_some("--release")).succeed();
    folder.join("libdisan_c.so")
}

/// Compiles a program against the header and the library.
pub fn compile(work: &Work, library: &Path, source: &Path) -> PathBuf {
    if !work.path(SONAME).exists() {
        std::os::unix::fs::symlink(library, work.path(SONAME)).unwrap();
    }
    let program = work.folder().join(source.file_stem().unwrap());
    let mut compiler = Command::new("cc");
    compiler.args(["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "-pthread", "-I"]).arg(root("capi/include"));
    compiler.arg(source).arg(library).arg("-Wl,-rpath,$ORIGIN").arg("-o").arg(&program).succeed();
    program
}
