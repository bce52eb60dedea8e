//! Running other programs in disan's place.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitCode, ExitStatus};

use super::messages::Failure;
use super::system::huge_pages;

pub fn cannot_run(command: &Command, error: &io::Error) -> Failure {
    Failure::in_file(command.get_program().as_ref(), format!("cannot run it: {error}"))
}

/// Becomes the program, or gives the reason why not.
pub fn replace_with(command: &mut Command) -> Failure {
    huge_pages::allow();
    let error = command.exec();
    cannot_run(command, &error)
}

/// Follows a shell's convention for a program that a signal ended.
pub fn exit_code(status: ExitStatus) -> ExitCode {
    let code = status.code().or(status.signal().map(|signal| 128 + signal));
    code.and_then(|code| u8::try_from(code).ok()).map_or(ExitCode::FAILURE, ExitCode::from)
}
