//! Why a module cannot be converted.

use std::fmt;

use super::Position;
use crate::llvm::{self, Instruction, Link, Node, Value, ValueKind};

/// Where in a module something arose, as far as that is known.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
#[non_exhaustive]
pub struct Place {
    /// The function or global variable, demangled.
    pub symbol: Option<String>,
    /// The place in the source.
    pub position: Option<Position>,
}

impl Place {
    /// The place of an instruction, or else of its symbol. Of inlined code it is the innermost call in the file that
    /// was compiled, since that is the user's own. A SYCL kernel is declared in a header, and has the user's code inside.
    pub(crate) fn of<'m>(symbol: Value<'m>, instruction: Option<Instruction<'m>>) -> Self {
        let (name, own) = (symbol.name(), symbol.attachment("dbg"));
        let main_file = own.and_then(|own| own.link(Link::Unit)?.file()).map(Node::path);
        let is_in_main_file = |scope: Option<Node<'m>>| scope.and_then(Node::file).map(Node::path) == main_file;
        let calls_of = |instruction: Instruction<'m>| {
            instruction.location().into_iter().flat_map(Node::inlined_calls).filter(|location| location.line() != 0)
        };
        let calls = || instruction.into_iter().flat_map(calls_of);
        let is_own = |location: &Node<'m>| is_in_main_file(location.scope());
        let first_own_line = || match symbol.kind() {
            ValueKind::Function(kernel) if kernel.is_kernel() && instruction.is_none() && !is_in_main_file(own) => {
                kernel.instructions().flat_map(calls_of).find(is_own)
            }
            _ => None,
        };
        let line = calls().find(is_own).or_else(|| calls().next()).or_else(first_own_line);
        let own = own.map(|own| own.link(Link::Variable).unwrap_or(own));
        Self {
            symbol: Some(llvm::demangle(name).unwrap_or_else(|| String::from_utf8_lossy(name).into_owned())),
            position: line.or(own).and_then(Position::of),
        }
    }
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
    /// The code carries a name that disan does not know, and that may change what it means.
    #[error("disan does not know {construct}{place}")]
    Unknown {
        /// What carries the name, with the name.
        construct: String,
        /// The name, as [`Options::ignored`](crate::Options::ignored) takes it.
        name: String,
        /// Where it stands.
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
    pub(crate) fn unsupported(construct: impl Into<String>) -> Self {
        Self::Unsupported { construct: construct.into(), place: Box::default() }
    }

    /// The place in the source that the error is about.
    pub fn position(&self) -> Option<&Position> {
        match self {
            Self::Unsupported { place, .. }
            | Self::Unknown { place, .. }
            | Self::Forbidden { place, .. }
            | Self::Limit { place, .. } => place.position.as_ref(),
            Self::Target { .. } | Self::InvalidCode(_) => None,
        }
    }

    pub(crate) fn place_mut(&mut self) -> Option<&mut Place> {
        match self {
            Self::Unsupported { place, .. }
            | Self::Unknown { place, .. }
            | Self::Forbidden { place, .. }
            | Self::Limit { place, .. } => Some(place),
            Self::Target { .. } | Self::InvalidCode(_) => None,
        }
    }
}
