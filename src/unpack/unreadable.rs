//! Why a file cannot be taken apart.

use super::compression::{MAX_IMAGE_GIB, MAX_RATIO};

/// Why a file cannot be taken apart.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Unreadable {
    /// Reading it failed.
    #[error("cannot read all of the file")]
    Short,
    /// It is no whole ELF file or archive, for this reason.
    #[error("the file is truncated or damaged: {0}")]
    Format(String),
    /// What holds its device code is not whole.
    #[error("its device code is truncated or damaged")]
    Container,
    /// Its device code is in a later version of this format.
    #[error("its device code is in a version of {0} that disan does not know")]
    Version(&'static str),
    /// Its device code is past the limit on unpacking.
    #[error(
        "its device code unpacks to more than {MAX_IMAGE_GIB} GiB at once, or to over {MAX_RATIO} times the file's size"
    )]
    TooLarge,
}

impl From<object::Error> for Unreadable {
    fn from(error: object::Error) -> Self {
        Self::Format(error.to_string())
    }
}
