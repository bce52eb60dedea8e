//! A real llvm-spirv: finding one, and giving it a module.

use std::env;
use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use super::{CLANG_VERSIONS, NAME, SETTINGS, names};
use crate::cli::messages::Failure;
use crate::cli::programs::{cannot_run, exit_code};
use crate::cli::system::{huge_pages, interrupts, processes};

/// Names the translator to try first.
pub const CHOSEN: &str = "DISAN_TRANSLATOR";
/// Set for a translator that disan runs, in case that is a script that leads back to a shim.
const HANDED_ON: &str = "DISAN_HANDED_ON";
/// How the names of the programs start that run a translator from their own folder.
const TOOLCHAIN_PROGRAMS: [&str; 4] = ["clang", "llvm-", "icpx", "icx"];

pub struct Translator {
    pub path: PathBuf,
    /// The first number of its LLVM's version.
    pub llvm: u32,
}

impl Translator {
    /// Asks a program what it is.
    pub fn at(name: &Path) -> Result<Self, Failure> {
        let failure = |message: &str| Failure::in_file(name, message.into());
        let path = which::which(name).ok().and_then(|path| std::path::absolute(path).ok());
        let path = path.ok_or_else(|| failure("there is no such program"))?;
        let is_a_shim = || failure("this is a shim of disan's, and not a real llvm-spirv");
        if is_in_shim(&path) {
            return Err(is_a_shim());
        }
        let mut command = command(&path);
        let output = command.arg("--version").output().map_err(|error| cannot_run(&command, &error))?;
        let text = String::from_utf8_lossy(&output.stdout);
        if text.starts_with("disan") {
            return Err(is_a_shim());
        }
        let llvm = text.split_once("LLVM version").and_then(|(_, rest)| disan::llvm_major(rest));
        let llvm = llvm.ok_or_else(|| failure("it does not say its LLVM version, as `llvm-spirv --version` does"))?;
        Ok(Self { path, llvm })
    }

    /// The translator that the compiler would have run without the shim, or else any that reads this LLVM's bitcode.
    pub fn find(stock: Option<&Path>, llvm: Option<u32>) -> Option<Self> {
        if env::var_os(HANDED_ON).is_some() {
            return None;
        }
        let own_version = llvm.filter(|llvm| CLANG_VERSIONS.contains(llvm)).map(|llvm| format!("{NAME}-{llvm}"));
        let names: Vec<_> = own_version.into_iter().chain(names()).collect();
        let beside_compiler = toolchain_folders().flat_map(|folder| names.iter().map(move |name| folder.join(name)));
        let on_path = names.iter().flat_map(|name| which::which_all(name).into_iter().flatten());
        let candidates = env::var_os(CHOSEN)
            .map(PathBuf::from)
            .into_iter()
            .chain(stock.map(PathBuf::from))
            .chain(beside_compiler)
            .chain(on_path);
        candidates.filter_map(|path| Self::at(&path).ok()).find(|translator| Some(translator.llvm) >= llvm)
    }

    /// Whether it reads the bitcode that this build writes.
    pub fn reads_ours(&self) -> bool {
        Some(self.llvm) >= disan::llvm_major(disan::LLVM_VERSION)
    }
}

pub fn is_in_shim(program: &Path) -> bool {
    program.with_file_name(SETTINGS).exists()
}

pub fn command(translator: &Path) -> Command {
    let mut command = Command::new(translator);
    command.env(HANDED_ON, "1");
    command
}

/// Gives a module to a translator through a pipe. The arguments make it read that.
pub fn feed(
    translator: &Path,
    arguments: &[OsString],
    module: impl FnOnce() -> Result<Vec<u8>, Failure>,
) -> Result<ExitCode, Failure> {
    huge_pages::allow();
    let mut command = command(translator);
    // It starts up while the module is made, and opens its output only after it has read all of its input.
    let child = command.args(arguments).stdin(Stdio::piped()).spawn();
    let mut child = child.map_err(|error| cannot_run(&command, &error))?;
    let module = module();
    match (&module, child.stdin.take()) {
        // If it stops reading, its own message and status say why.
        (Ok(bytes), Some(mut pipe)) => drop(pipe.write_all(bytes)),
        (_, _pipe) => drop(child.kill()),
    }
    let status = interrupts::as_request_to_stop(|_| interrupts::wait_for(&mut child)).flatten();
    let status = status.map_err(|error| cannot_run(&command, &error))?;
    module.map(|_| exit_code(status))
}

/// The folders of the toolchain's programs that started this process, nearest first.
fn toolchain_folders() -> impl Iterator<Item = PathBuf> {
    processes::ancestors().filter_map(|process| Some(process.program_named(&TOOLCHAIN_PROGRAMS)?.parent()?.into()))
}
