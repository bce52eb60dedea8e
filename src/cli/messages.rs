//! Why a command failed, in the form that compilers use.

use std::borrow::Cow;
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
    notes: Vec<String>,
    status: u8,
}

pub fn name_of(path: &Path) -> String {
    if super::output::is_standard_stream(path) { "<stdin>".into() } else { path.display().to_string() }
}

fn quoted(word: &str) -> Cow<'_, str> {
    shlex::try_quote(word).unwrap_or(word.into())
}

impl Failure {
    pub fn general(message: String) -> Self {
        Self { place: "disan".into(), message, notes: Vec::new(), status: 1 }
    }

    /// One that another module of the same link has reported.
    pub fn told() -> Self {
        Self::general(String::new())
    }

    pub fn message(&self) -> &str {
        &self.message
    }

    pub fn usage(message: String) -> Self {
        Self { status: WRONG_USAGE, ..Self::general(message) }
    }

    pub fn in_file(path: &Path, message: String) -> Self {
        Self { place: name_of(path), ..Self::general(message) }
    }

    pub fn with_note(mut self, note: String) -> Self {
        self.notes.push(note);
        self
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
        if let Some((line, column)) = error.line_and_column() {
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
                format!("llvm-spirv may be able to convert the module. If yours is built on LLVM {} or later, `disan sanitize` first makes the debug info safe for it", disan::llvm_major(disan::LLVM_VERSION).unwrap_or_default()),
            ),
            _ => failure.with_remedy(error, |name| format!("--ignore={name}")),
        }
    }

    /// For a module that a compiler made. That deletes the file, so no remedy can name it.
    pub fn in_build(path: &Path, error: &Error) -> Self {
        let place = error.position().map_or_else(|| name_of(path), ToString::to_string);
        // The variable is split once more, as by a shell.
        let setting = |name: &str| format!("DISAN_FLAGS=--ignore={}", quoted(name));
        let failure = Self { place, ..Self::general(error.to_string()) };
        match error {
            Error::Unsupported { .. } => failure.with_note(
                "disan converts the other kernels if this one is in a module of its own; for SYCL, link with \
                 `-fsycl-device-code-split=per_kernel`"
                    .into(),
            ),
            _ => failure.with_remedy(error, setting),
        }
    }

    /// `setting` says how to ignore a name, which it is given quoted for a shell.
    fn with_remedy(self, error: &Error, setting: impl Fn(&str) -> String) -> Self {
        let Error::Unknown { name, .. } = error else { return self };
        self.with_note(format!("if it does not change what the code means, `{}` drops it", setting(&quoted(name))))
    }

    /// The same as a warning, which ends in what comes of it.
    pub fn as_warning(&self, outcome: &str, code: &str) -> String {
        self.lines(Level::Warning, &format!("{}; {outcome} [{code}]", self.message))
    }

    pub fn as_note(&self) -> String {
        self.lines(Level::Note, &self.message)
    }

    /// The same as a warning that is denied.
    pub fn as_denied(&self, outcome: &str, code: &str) -> Self {
        let denied = Self::general(format!("{} [{code}]", self.message));
        Self { place: self.place.clone(), notes: self.notes.clone(), ..denied }
            .with_note(format!("without `--deny-warnings`, {outcome}"))
    }

    pub fn text(&self) -> String {
        if self.message.is_empty() { String::new() } else { self.lines(Level::Error, &self.message) }
    }

    fn lines(&self, level: Level, message: &str) -> String {
        let mut text = diagnostics::line(&self.place, level, message);
        text.extend(self.notes.iter().map(|note| diagnostics::line(&self.place, Level::Note, note)));
        text
    }

    pub fn report(self) -> ExitCode {
        diagnostics::print(&self.text());
        ExitCode::from(self.status)
    }
}
