//! What disan tells its user: errors, losses, their printed form, and the report.

pub mod diagnostics;
mod error;
mod loss;
pub mod report;

pub use error::{Error, Place};
pub(crate) use loss::{Cause, Losses, Obstacle};
pub use loss::{Finding, Position, Severity};
