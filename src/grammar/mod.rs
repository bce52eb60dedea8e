//! What SPIR-V has, and what it takes to use each part: rspirv's grammar, and our rows for what that lacks.

mod feature;
mod operands;
mod rows;

pub use feature::{Feature, Route};
pub use operands::{has_result, inputs};
pub use rows::*;
