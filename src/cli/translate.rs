//! What disan does when a compiler runs it under the name of llvm-spirv.

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};

use clap::Parser;
use disan::Profile;
use disan::diagnostics::{self, Level};
use disan::translator_flags::{CommandLine, FlagError};

use super::messages::{Failure, name_of};
use super::settings::Settings;
use super::{convert, files, sanitize, shim};

const HELP: &str = "\
This is disan, standing in for llvm-spirv. It translates LLVM bitcode to SPIR-V.

Usage: llvm-spirv [FLAGS] [INPUT] [-o OUTPUT]

  --spirv-max-version=1.0 to 1.6
  --spirv-ext=+NAME,-NAME,+all,-all
  --spirv-debug-info-version=ocl-100, nonsemantic-shader-100, nonsemantic-shader-200 or legacy
  --spirv-allow-unknown-intrinsics[=PREFIX,...]
  --spirv-fp-contract=on, off or fast
  --spirv-preserve-auxdata

DISAN_FLAGS adds flags of `disan shim`, such as --quiet. With DISAN_VERBOSE=1, each run says that it ran.
";

#[derive(Parser)]
#[command(name = "DISAN_FLAGS", no_binary_name = true, args_override_self = true)]
struct Stored {
    #[command(flatten)]
    settings: Settings,
}

/// The shim's folder, if that is how this process was started. A search of the PATH leaves it out of the arguments.
pub fn shim_folder() -> Option<&'static Path> {
    let started = Path::new(OsStr::from_bytes(rustix::param::linux_execfn().to_bytes()));
    started.file_name()?.as_bytes().starts_with(shim::NAME.as_bytes()).then(|| started.parent())?
}

pub fn run(folder: &Path) -> Result<ExitCode, Failure> {
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    let via = std::fs::read_link(folder.join(shim::VIA)).ok();
    files::allow_huge_pages(via.is_some());
    let line = CommandLine::parse(arguments.clone()).map_err(usage)?;
    let print = |text: &str| {
        files::write(Path::new("-"), |output| output.write_all(text.as_bytes())).map(|()| ExitCode::SUCCESS)
    };
    match (line.other_job(), &via) {
        (Some(_), Some(translator)) => {
            return Err(cannot_run(translator, &Command::new(translator).args(arguments).exec()));
        }
        (Some("version"), None) => {
            return print(&format!("disan {}\n  LLVM version {}\n", env!("CARGO_PKG_VERSION"), disan::LLVM_VERSION));
        }
        (Some(job), None) if job.starts_with('h') => return print(HELP),
        _ => {}
    }
    let (settings, input) = (settings(folder)?, line.input());
    if std::env::var_os("DISAN_VERBOSE").is_some_and(|value| !value.is_empty() && value != "0") {
        let job = if via.is_some() { "sanitizes this module for llvm-spirv" } else { "converts this module" };
        diagnostics::print(&diagnostics::line(
            &name_of(input),
            Level::Note,
            &format!("disan {} {job}", env!("CARGO_PKG_VERSION")),
        ));
    }
    if let Some(translator) = via {
        return hand_on(&translator, &line, &settings);
    }
    let options = line.options().map_err(usage)?;
    if line.asks_for_legacy_set() && !settings.quiet {
        let message = "`legacy` debug info is written as OpenCL.DebugInfo.100, the valid name of the same instructions";
        diagnostics::print(&diagnostics::line(&name_of(input), Level::Note, message));
    }
    convert::convert(input, &line.output(), options, &settings).map(|()| ExitCode::SUCCESS)
}

fn usage(error: FlagError) -> Failure {
    let failure = Failure::usage(error.to_string());
    match error {
        FlagError::Refused(_) => {
            failure.with_note("`disan shim DIR --via LLVM_SPIRV` hands every flag on to a real llvm-spirv".into())
        }
        _ => failure,
    }
}

fn cannot_run(translator: &Path, error: &std::io::Error) -> Failure {
    Failure::in_file(translator, format!("cannot run it: {error}"))
}

fn settings(folder: &Path) -> Result<Settings, Failure> {
    let stored = std::fs::read_to_string(folder.join(shim::SETTINGS)).unwrap_or_default();
    let added = std::env::var("DISAN_FLAGS").unwrap_or_default();
    let parsed = Stored::try_parse_from(stored.split_whitespace().chain(added.split_whitespace()));
    parsed.map(|stored| stored.settings).map_err(|error| {
        let text = error.to_string();
        Failure::usage(format!(
            "in DISAN_FLAGS or {}: {}",
            shim::SETTINGS,
            text.lines().next().unwrap_or_default().trim_start_matches("error: ")
        ))
    })
}

/// Sanitizes the input, and gives the result to the real translator through a pipe.
fn hand_on(translator: &Path, line: &CommandLine, settings: &Settings) -> Result<ExitCode, Failure> {
    let profile = Profile::Spirv(line.debug_set().map_err(usage)?);
    // It starts up while the module is sanitized, and opens its output only after it has read all of its input.
    let child = Command::new(translator).args(line.with_standard_input()).stdin(Stdio::piped()).spawn();
    let mut child = child.map_err(|error| cannot_run(translator, &error))?;
    let sanitized = sanitize::sanitize(line.input(), Some(profile), settings);
    match (&sanitized, child.stdin.take()) {
        // If it stops reading, its own message and status say why.
        (Ok(module), Some(mut pipe)) => drop(pipe.write_all(&disan::to_bitcode(module))),
        (_, _pipe) => drop(child.kill()),
    }
    let status = child.wait().map_err(|error| cannot_run(translator, &error))?;
    sanitized?;
    // A shell's convention for a program that a signal ended.
    let code = status.code().or(status.signal().map(|signal| 128 + signal));
    Ok(code.and_then(|code| u8::try_from(code).ok()).map_or(ExitCode::FAILURE, ExitCode::from))
}
