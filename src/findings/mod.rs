//! What disan tells its user: errors, losses, their printed form, and the report.

mod cause;
mod compiler;
pub mod diagnostics;
mod error;
mod loss;
mod lost_before;
mod own_source;
pub mod report;
mod variables;

pub(crate) use cause::{Cause, Obstacle, PACKED_OR_PADDED, VARIABLE_ROWS};
pub(crate) use compiler::Compiler;
pub use error::{Error, Place};
pub(crate) use loss::Losses;
pub use loss::{Finding, Position, Severity};
