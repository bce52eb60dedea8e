//! Why a command failed, in the form that compilers use.

use std::io;
use std::path::Path;
use std::process::ExitCode;

pub use disan::diagnostics::printable;
use disan::diagnostics::{self, Level};
use disan::{Error, LoadError};

const WRONG_USAGE: u8 = 2;

pub struct Failure {
    place: String,
    message: String,
    note: Option<String>,
    status: u8,
}

pub fn name_of(path: &Path) -> String {
    if super::files::is_standard_stream(path) { "<stdin>".into() } else { path.display().to_string() }
}

impl Failure {
    pub fn general(message: String) -> Self {
        Self { place: "disan".into(), message, note: None, status: 1 }
    }

    pub fn usage(message: String) -> Self {
        Self { status: WRONG_USAGE, ..Self::general(message) }
    }

    pub fn in_file(path: &Path, message: String) -> Self {
        Self { place: name_of(path), ..Self::general(message) }
    }

    pub fn with_note(self, note: String) -> Self {
        Self { note: Some(note), ..self }
    }

    pub fn io(path: &Path, verb: &str, error: &io::Error) -> Self {
        let reason = match error.kind() {
            io::ErrorKind::NotFound => "no such file or folder".into(),
            _ => error.to_string(),
        };
        Self::in_file(path, format!("cannot {verb} the file: {reason}"))
    }

    pub fn load(path: &Path, error: &LoadError) -> Self {
        let mut failure = Self::in_file(path, error.to_string());
        if let LoadError::Text { line: line @ 1.., column, .. } = error {
            failure.place += &format!(":{line}:{column}");
        }
        failure
    }

    pub fn conversion(path: &Path, error: &Error) -> Self {
        let failure = match error.position() {
            Some(position) => {
                Self { place: position.to_string(), ..Self::general(format!("{error} of {}", name_of(path))) }
            }
            None => Self::in_file(path, error.to_string()),
        };
        match error {
            Error::Unsupported { .. } => failure.with_note(
                "`disan sanitize` prepares the module for llvm-spirv, which may be able to convert it".into(),
            ),
            _ => failure,
        }
    }

    pub fn text(&self) -> String {
        let mut text = diagnostics::line(&self.place, Level::Error, &self.message);
        text.extend(self.note.as_ref().map(|note| diagnostics::line(&self.place, Level::Note, note)));
        text
    }

    pub fn report(self) -> ExitCode {
        diagnostics::print(&self.text());
        ExitCode::from(self.status)
    }
}
