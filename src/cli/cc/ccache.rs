//! `disan cc ccache COMPILER`. The launcher runs a compile's jobs itself, which would go round the cache. So it lets
//! ccache go first, and has that start the compiler through disan again.

use std::ffi::OsString;
use std::os::unix::fs::MetadataExt;
use std::process::ExitStatus;
use std::{env, fs};

use super::job::{Job, UNDER_CCACHE};
use super::runner::Runner;
use crate::cli::messages::Failure;
use crate::cli::shim::Choices;

const NAMESPACE: &str = "CCACHE_NAMESPACE";

/// A link to ccache may have the compiler's name.
pub fn is_used(command: &Job) -> bool {
    let program = which::which(command.program()).ok().and_then(|path| path.canonicalize().ok());
    program.is_some_and(|path| path.ends_with("ccache"))
}

pub fn run(command: &Job, choices: &Choices, runner: &Runner<'_>) -> Result<ExitStatus, Failure> {
    // ccache would split a path with spaces.
    let own = format!("/proc/{}/exe", std::process::id());
    let file = fs::metadata(&own).map_err(|error| Failure::io(own.as_ref(), "read", &error))?;
    // Its objects differ from a plain build's, and from those of another disan.
    let mut namespace: OsString = env::var_os(NAMESPACE).unwrap_or_default();
    namespace.push(format!("disan {} {} {}", file.size(), file.mtime(), choices.to_text().replace('\n', " ")));
    runner.run_with(command, |ccache| {
        ccache.env("CCACHE_PREFIX", &own).env(NAMESPACE, &namespace).env(UNDER_CCACHE, choices.to_text());
    })
}
