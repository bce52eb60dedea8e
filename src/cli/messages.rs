//! Errors and warnings, in the form that compilers use.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use disan::{Error, Finding, LoadError};

/// Why a command failed.
pub struct Failure {
    place: String,
    message: String,
    note: Option<&'static str>,
}

pub fn name_of(path: &Path) -> String {
    if super::files::is_standard_stream(path) { "<stdin>".into() } else { path.display().to_string() }
}

impl Failure {
    pub fn general(message: String) -> Self {
        Self { place: "disan".into(), message, note: None }
    }

    pub fn in_file(path: &Path, message: String) -> Self {
        Self { place: name_of(path), message, note: None }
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
        let note = matches!(error, Error::Unsupported { .. })
            .then_some("`disan sanitize` prepares the module for llvm-spirv, which may be able to convert it");
        match error.position() {
            Some(position) => {
                Self { place: position.to_string(), message: format!("{error} of {}", name_of(path)), note }
            }
            None => Self { note, ..Self::in_file(path, error.to_string()) },
        }
    }

    pub fn report(self) -> ExitCode {
        let mut text = line(&self.place, "error", &self.message);
        text.extend(self.note.map(|note| line(&self.place, "note", note)));
        print(&text);
        ExitCode::FAILURE
    }
}

pub fn warn(input: &Path, warnings: &[Finding]) {
    let warning = |finding: &Finding| {
        let place = finding.position.as_ref().map_or_else(|| name_of(input), ToString::to_string);
        line(&place, "warning", &format!("{} [{}]", finding.message, finding.code))
    };
    print(&warnings.iter().map(warning).collect::<String>());
}

fn line(place: &str, level: &str, message: &str) -> String {
    format!("{}: {level}: {}\n", printable(place), printable(message))
}

/// Names come from the input, and must not be able to steer a terminal or to fake a line.
pub fn printable(text: &str) -> String {
    let is_bidirectional = |character| matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let escape = |character: char| match character.is_control() || is_bidirectional(character) {
        true => character.escape_default().to_string(),
        false => character.to_string(),
    };
    text.chars().map(escape).collect()
}

/// Nobody is left to tell if standard error is closed.
fn print(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}
