//! Building and running SYCL programs with icpx.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use super::{Run, Work, directives, disan, lab};

/// Makes clang or icpx write a module that disan refuses.
pub const UNKNOWN_ATTRIBUTE: &str = "-Xclang -default-function-attr -Xclang colour=teal";

/// A command in the environment that icpx and the SYCL runtime need.
pub fn in_oneapi(program: impl AsRef<std::ffi::OsStr>) -> Command {
    let mut command = Command::new("micromamba");
    command.env("LD_LIBRARY_PATH", lab("oneapi/lib")).args(["run", "-p"]).arg(lab("oneapi")).arg(program);
    command
}

/// Standard error, but for what micromamba says when two tests start it at once.
pub fn messages(output: &Output) -> String {
    super::text(&output.stderr).split_inclusive('\n').filter(|line| !line.contains("mamba ")).collect()
}

/// icpx for SYCL with `-g`, after the words of a launcher.
pub fn icpx_behind(launcher: &[&str]) -> Command {
    let mut icpx = in_oneapi("env");
    icpx.args(launcher).args(["icpx", "-fsycl", "-g", "-w"]);
    icpx.args(["-DONEDPL_USE_TBB_BACKEND=0", "-DONEDPL_USE_OPENMP_BACKEND=0", "-I"]).arg(lab("onedpl/include"));
    icpx
}

impl Work {
    pub fn shim(&self, flags: &[&str]) -> PathBuf {
        disan().arg("shim").arg(self.path("shim")).args(flags).succeed();
        self.path("shim")
    }

    /// icpx, with `-g` and this folder's shim, running in this folder.
    pub fn icpx(&self) -> Command {
        let mut icpx = icpx_behind(&[]);
        icpx.current_dir(self.folder()).arg("-B").arg(self.path("shim"));
        icpx
    }

    /// Runs a program, and checks that it prints what its source says. Gives the SPIR-V modules that it loaded.
    pub fn run_program(&self, program: &str, source: &Path) -> Vec<PathBuf> {
        let mut command = Command::new(self.path(program));
        let printed = command.on_cpu_device().env("SYCL_DUMP_IMAGES", "1").current_dir(self.folder()).read();
        let expected = directives(source, "PRINTS");
        assert!(!expected.is_empty());
        pretty_assertions::assert_eq!(printed.lines().map(str::trim).collect::<Vec<_>>(), expected);
        let files = std::fs::read_dir(self.folder()).unwrap().map(|entry| entry.unwrap().path());
        files.filter(|path| path.file_name().unwrap().to_string_lossy().starts_with("sycl_spir64")).collect()
    }
}

/// Checks that disan wrote each module, and that each is valid.
pub fn check_modules(modules: &[PathBuf]) {
    assert!(!modules.is_empty());
    for module in modules {
        let bytes = std::fs::read(module).unwrap();
        let holds = |text: &str| bytes.windows(text.len()).any(|part| part == text.as_bytes());
        assert!(holds("Converted by disan"), "the compiler went round the shim");
        // The one exception: icpx allows no other form of device globals, and the validator does not know this one.
        if !holds("SPV_INTEL_global_variable_decorations") {
            super::validate(module);
        }
        super::read_back(module);
    }
}
