//! Why a module cannot be converted.

use std::fmt;

use crate::Position;

/// Where in a module something arose, as far as that is known.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
#[non_exhaustive]
pub struct Place {
    /// The function or global variable, demangled.
    pub symbol: Option<String>,
    /// The place in the source.
    pub position: Option<Position>,
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol.iter().try_for_each(|symbol| write!(formatter, ", in '{symbol}'"))
    }
}

/// Why a module cannot be converted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The module is for another target.
    #[error("the module is for {}, not for {expected}", if found.is_empty() { "no target" } else { found })]
    Target {
        /// The module's triple.
        found: String,
        /// The targets that would do.
        expected: &'static str,
    },
    /// LLVM's verifier has this complaint about the code.
    #[error("the module is not valid LLVM IR: {0}")]
    InvalidCode(String),
    /// The code uses something that the converter does not have.
    #[error("disan cannot convert {construct}{place}")]
    Unsupported {
        /// What the code uses.
        construct: String,
        /// Where it does so.
        place: Box<Place>,
    },
    /// The options rule out a version or an extension that the code needs.
    #[error("{need}, which the options rule out{place}")]
    Forbidden {
        /// What the code needs.
        need: String,
        /// Where it does so.
        place: Box<Place>,
    },
    /// The code is past one of SPIR-V's limits.
    #[error("the code is past a limit of SPIR-V: {limit}{place}")]
    Limit {
        /// The limit.
        limit: String,
        /// Where the code passes it.
        place: Box<Place>,
    },
}

impl Error {
    /// The place in the source that the error is about.
    pub fn position(&self) -> Option<&Position> {
        match self {
            Self::Unsupported { place, .. } | Self::Forbidden { place, .. } | Self::Limit { place, .. } => {
                place.position.as_ref()
            }
            Self::Target { .. } | Self::InvalidCode(_) => None,
        }
    }

    pub(crate) fn place_mut(&mut self) -> Option<&mut Place> {
        match self {
            Self::Unsupported { place, .. } | Self::Forbidden { place, .. } | Self::Limit { place, .. } => Some(place),
            Self::Target { .. } | Self::InvalidCode(_) => None,
        }
    }
}
