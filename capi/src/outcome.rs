//! What comes of a call, and the status of each error.
#![deny(unsafe_code)]

use std::fmt::Display;

use disan::flags::FlagError;
use disan::{Error, Finding, LoadError};

/// What messages call the module, since it has no file.
pub const MODULE_NAME: &str = "<module>";

pub type Outcome = Result<(Output, Vec<Finding>), Failure>;

pub enum Output {
    Spirv(Vec<u32>),
    Bitcode(Vec<u8>),
}

/// `disan_status`
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(C)]
pub enum Status {
    Ok = 0,
    BadArgument = 1,
    BadModule = 2,
    Unsupported = 3,
    Abandoned = 4,
}

#[derive(Debug)]
pub struct Failure {
    pub status: Status,
    pub place: String,
    pub message: String,
}

impl Failure {
    fn new(status: Status, message: impl Display) -> Self {
        Self { status, place: MODULE_NAME.into(), message: message.to_string() }
    }

    /// `printed` is what LLVM or a runtime had to say before it gave up.
    pub fn abandoned(printed: &[u8]) -> Self {
        let mut message = String::from("the module is damaged, memory ran out, or disan has a fault:");
        let printed = String::from_utf8_lossy(printed);
        message.extend(printed.lines().take_while(|line| !line.contains("backtrace")).flat_map(|line| [" ", line]));
        Self::new(Status::Abandoned, message.trim_end_matches(':'))
    }

    pub fn argument(message: impl Display) -> Self {
        Self { place: "disan".into(), ..Self::new(Status::BadArgument, message) }
    }
}

impl From<FlagError> for Failure {
    fn from(error: FlagError) -> Self {
        Self::argument(error)
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        let is_of_other_llvm = matches!(error, LoadError::Newer(_) | LoadError::OtherText { .. });
        let mut failure = Self::new(if is_of_other_llvm { Status::Unsupported } else { Status::BadModule }, &error);
        failure.place.extend(error.line_and_column().map(|(line, column)| format!(":{line}:{column}")));
        failure
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let failure = match &error {
            Error::Target { .. } | Error::InvalidCode(_) => Self::new(Status::BadModule, &error),
            Error::Unknown { name, .. } => Self::new(
                Status::Unsupported,
                format!("{error}; if it does not change what the code means, the option `--ignore={name}` drops it"),
            ),
            _ => Self::new(Status::Unsupported, &error),
        };
        Self { place: error.position().map_or(failure.place, ToString::to_string), ..failure }
    }
}
