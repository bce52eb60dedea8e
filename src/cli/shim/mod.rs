//! `disan shim`: makes a folder in which a compiler finds disan under the name of llvm-spirv.

mod choices;
mod hand_on;
mod translate;
mod translator;

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{fs, io};

pub use choices::Choices;
use disan::flags;
pub use translate::{Outcome, convert, run as translate};
use translator::Translator;
pub use translator::is_in_shim;

use super::files;
use super::messages::Failure;

pub const NAME: &str = "llvm-spirv";
/// The file in a shim's folder that holds its settings, one argument a line.
pub const SETTINGS: &str = "disan-flags";
/// The link in a shim's folder to the translator that it hands on to.
pub const VIA: &str = "disan-via";
/// The link in the shim of `disan cc` to the translator that the compiler would have run.
const STOCK: &str = "disan-stock";
/// Clang looks for a translator with its own version in the name first.
const CLANG_VERSIONS: std::ops::RangeInclusive<u32> = 14..=24;
const OLDEST_BUILD: u32 = 19;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder to make, for a compiler's -B flag
    folder: PathBuf,
    /// Only sanitize, and hand the result to this llvm-spirv
    #[arg(long, value_name = "LLVM_SPIRV")]
    via: Option<PathBuf>,
    #[command(flatten)]
    choices: Choices,
}

/// The names under which compilers look for a translator.
fn names() -> impl Iterator<Item = String> {
    [NAME.into()].into_iter().chain(CLANG_VERSIONS.map(|version| format!("{NAME}-{version}")))
}

/// The shim's folder, if that is how this process was started. A search of the PATH leaves it out of the arguments.
pub fn started_from() -> Option<&'static Path> {
    let started = Path::new(OsStr::from_bytes(rustix::param::linux_execfn().to_bytes()));
    started.file_name()?.as_bytes().starts_with(NAME.as_bytes()).then(|| started.parent())?
}

pub fn run(Arguments { folder, via, choices }: &Arguments) -> Result<(), Failure> {
    make(folder, via.as_deref().map(find_translator).transpose()?, choices)
}

/// Makes a shim that leaves to `stock` all that is not a module with debug info.
pub fn make_for_launcher(folder: &Path, stock: &Path, choices: &Choices) -> Result<(), Failure> {
    make(folder, None, choices)?;
    let Some(stock) = which::which(stock).ok().and_then(|path| std::path::absolute(path).ok()) else { return Ok(()) };
    symlink(stock, folder.join(STOCK)).map_err(|error| Failure::io(folder, "write", &error))
}

fn make(folder: &Path, via: Option<PathBuf>, choices: &Choices) -> Result<(), Failure> {
    let own =
        std::env::current_exe().map_err(|error| Failure::general(format!("cannot find disan's own file: {error}")))?;
    let links: Vec<_> = names().map(|name| folder.join(name)).collect();
    let is_shim = folder.join(SETTINGS).exists();
    if let Some(path) =
        links.iter().find(|path| path.symlink_metadata().is_ok_and(|file| !is_shim || !file.is_symlink()))
    {
        return Err(Failure::in_file(
            path,
            "this file is not disan's, and would be replaced; choose another folder".into(),
        ));
    }

    fs::create_dir_all(folder).map_err(|error| Failure::in_file(folder, format!("cannot make the folder: {error}")))?;
    files::write(&folder.join(SETTINGS), |file| file.write_all(choices.to_text().as_bytes()))?;
    let via_link = folder.join(VIA);
    match &via {
        Some(translator) => link(translator, &via_link),
        None if via_link.is_symlink() => fs::remove_file(&via_link),
        None => Ok(()),
    }
    .map_err(|error| Failure::io(&via_link, "write", &error))?;
    links.iter().try_for_each(|path| link(&own, path).map_err(|error| Failure::io(path, "write", &error)))
}

/// Replaces the link in one step, so that a build that runs meanwhile never misses it.
fn link(target: &Path, path: &Path) -> io::Result<()> {
    let made = tempfile::Builder::new()
        .prefix(".disan")
        .make_in(path.parent().unwrap_or(path), |temporary| symlink(target, temporary))?;
    made.persist(path).map_err(|error| error.error)
}

/// The translator's full path, if it can read the bitcode that this build writes.
fn find_translator(name: &Path) -> Result<PathBuf, Failure> {
    let translator = Translator::at(name)?;
    if translator.reads_ours() {
        return Ok(translator.path);
    }
    let (llvm, ours) = (translator.llvm, disan::LLVM_VERSION);
    let problem = format!("it is built on LLVM {llvm}, and cannot read the LLVM {ours} bitcode that this disan writes");
    let failure = Failure::in_file(name, problem)
        .with_note("without `--via`, disan converts by itself, and hands on only what it cannot convert".into());
    Err(if llvm >= OLDEST_BUILD {
        failure.with_note(format!(
            "for `--via`, use the disan that `scripts/build-for {llvm} --release` makes in the source folder; \
             it installs LLVM {llvm}, and builds with `--no-default-features --features llvm{llvm},cli`"
        ))
    } else {
        failure
    })
}
