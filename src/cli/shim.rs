//! `disan shim`: makes a folder in which a compiler finds disan under the name of llvm-spirv.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use super::files;
use super::messages::Failure;
use super::settings::Settings;

pub const NAME: &str = "llvm-spirv";
/// The file in a shim's folder that holds its settings, one argument a line.
pub const SETTINGS: &str = "disan-flags";
/// The link in a shim's folder to the translator that it hands on to.
pub const VIA: &str = "disan-via";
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
    settings: Settings,
}

pub fn run(Arguments { folder, via, settings }: &Arguments) -> Result<(), Failure> {
    let own =
        std::env::current_exe().map_err(|error| Failure::general(format!("cannot find disan's own file: {error}")))?;
    let via = via.as_deref().map(find_translator).transpose()?;
    let names = CLANG_VERSIONS.map(|version| format!("{NAME}-{version}")).chain([NAME.into()]);
    let links: Vec<_> = names.map(|name| folder.join(name)).collect();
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
    files::write(&folder.join(SETTINGS), |file| {
        settings.to_arguments().iter().try_for_each(|argument| writeln!(file, "{argument}"))
    })?;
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
    let failure = |message: String| Failure::in_file(name, message);
    let path = which::which(name)
        .ok()
        .and_then(|path| std::path::absolute(path).ok())
        .ok_or_else(|| failure("there is no such program".into()))?;
    let output =
        Command::new(&path).arg("--version").output().map_err(|error| failure(format!("cannot run it: {error}")))?;
    let text = String::from_utf8_lossy(&output.stdout);
    if path.with_file_name(SETTINGS).exists() || text.starts_with("disan") {
        return Err(failure("this is a shim of disan's, and not a real llvm-spirv".into()));
    }
    let found = text.split_once("LLVM version").and_then(|(_, rest)| disan::llvm_major(rest));
    match found.ok_or_else(|| failure("it does not say its LLVM version, as `llvm-spirv --version` does".into()))? {
        version if Some(version) >= disan::llvm_major(disan::LLVM_VERSION) => Ok(path),
        version => {
            let problem = format!(
                "it is built on LLVM {version}, and cannot read the LLVM {} bitcode that this disan writes",
                disan::LLVM_VERSION
            );
            Err(failure(problem).with_note(if version >= OLDEST_BUILD {
                format!("install the matching disan from its source folder: `cargo install --locked --path . --no-default-features --features llvm{version}`")
            } else {
                format!("the pre-pass needs llvm-spirv {OLDEST_BUILD} or later; without `--via`, disan converts by itself")
            }))
        }
    }
}
