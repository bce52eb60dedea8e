//! Why the generator stops.

use super::writer::MAX_BOUND;
use crate::Error;

/// Why the code cannot be converted.
#[derive(Debug)]
pub enum Refusal {
    Error(Box<Error>),
    /// The one limit that debug info can take a module past.
    TooManyIds,
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Error(Box::new(error))
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Error(error) => *error,
            Refusal::TooManyIds => Refusal::limit(format!("the module would have more than {} ids", MAX_BOUND)).into(),
        }
    }
}

pub type Result<T> = std::result::Result<T, Refusal>;

impl Refusal {
    /// `construct` is something that the converter does not have.
    pub fn unsupported(construct: impl Into<String>) -> Self {
        Error::unsupported(construct).into()
    }

    /// The options rule out a version or an extension that the code needs.
    pub fn forbidden(need: String) -> Self {
        Self::Error(Box::new(Error::Forbidden { need, place: Box::default() }))
    }

    pub fn limit(limit: String) -> Self {
        Self::Error(Box::new(Error::Limit { limit, place: Box::default() }))
    }
}
