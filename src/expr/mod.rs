//! Debug expressions as typed values. Nothing here touches LLVM.
//!
//! [`Expression`] is the list of operations as written. [`Meaning`] is what that list computes from given inputs,
//! with every width and sign decided. [`fit`] writes a meaning back in the operations that a consumer has.

mod fit;
mod meaning;
mod operation;
mod term;
#[cfg(test)]
mod tests;

pub use fit::{Reach, fit};
pub use meaning::{Input, InputKind, Meaning, Role, Target};
pub use operation::{Expression, Fragment, Operation};
pub use term::{BinaryOp, Comparison, Sign, Term, TermId, TermKind, UnaryOp, mask, wrap};

use gimli::DwOp;

/// Why an expression has no meaning that we can state.
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
pub enum Problem {
    #[error("{} has no equivalent", operation::name(*.0))]
    Unsupported(u64),
    #[error("its expression is malformed")]
    Malformed,
    #[error("it is computed at more than 64 bits")]
    TooWide,
    #[error("{} between two values does not say whether they are signed", DwOp::from(*.0))]
    ComparisonSign(Comparison),
    #[error("DW_OP_LLVM_convert widens a value that has no known sign")]
    ExtensionSign,
    #[error("its expression does arithmetic on a vector, and does not say how wide the lanes are")]
    VectorArithmetic,
    #[error("its expression mixes operands of different widths")]
    UnequalWidths,
    #[error("its value is narrower than the variable")]
    NarrowValue,
    #[error("DW_OP_deref is applied to a value that is no pointer")]
    DerefOfValue,
    #[error("its expression does not say whether it gives an address or a value")]
    AddressOrValue,
    #[error("its expression divides by zero or shifts out every bit")]
    Undefined,
}

impl Problem {
    /// Whether the expression has several readings, as opposed to one that cannot be stated.
    pub fn is_ambiguity(self) -> bool {
        !matches!(self, Self::Unsupported(_) | Self::Malformed | Self::TooWide | Self::Undefined)
    }
}
