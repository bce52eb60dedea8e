//! What the checks have to say.

use crate::diagnostics::Level;
use crate::unpack::Part;

/// A hazard, or a remark about a file that could not be checked. It holds names from the input as they are.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Message {
    /// The file, or `archive(member)`.
    pub file: String,
    /// How much it matters.
    pub level: Level,
    /// A stable name for the kind of message.
    pub code: &'static str,
    /// What is wrong.
    pub text: String,
    /// The details, the reason and the fix.
    pub notes: Vec<String>,
}

impl Message {
    pub(super) fn new(file: &str, level: Level, code: &'static str, text: String) -> Self {
        Self { file: file.to_owned(), level, code, text, notes: Vec::new() }
    }

    /// What there is to say about a part of a file that holds no module.
    pub fn about(part: &Part<'_>) -> Option<Self> {
        match part {
            Part::PassedOver(name, what) => {
                Some(Self::new(name, Level::Note, "not-checked", format!("passed over: {what}")))
            }
            Part::Unreadable(name, error) => Some(Self::unreadable(name, error)),
            Part::Llvm(_) | Part::Spirv(_) | Part::Member(_) => None,
        }
    }

    pub(super) fn unreadable(place: &str, error: &dyn std::error::Error) -> Self {
        Self::new(place, Level::Error, "unreadable", error.to_string())
    }

    pub(super) fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// Adds a note for each of the first few items, and counts the rest.
    pub(super) fn list(mut self, items: impl ExactSizeIterator<Item = String>) -> Self {
        const SHOWN: usize = 5;
        let rest = items.len().saturating_sub(SHOWN);
        self.notes.extend(items.take(SHOWN));
        self.notes.extend((rest > 0).then(|| format!("and {rest} more")));
        self
    }
}

/// A symbol as the source spells it.
pub(super) fn source_name(symbol: &[u8]) -> String {
    crate::llvm::demangle(symbol).unwrap_or_else(|| String::from_utf8_lossy(symbol).into_owned())
}
