//! What SPIR-V has, and what it takes to use each part: rspirv's grammar, and our rows for what that lacks.

mod feature;
mod rows;

pub use feature::{Feature, Route};
pub use rows::*;
