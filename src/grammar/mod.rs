//! What SPIR-V has, and what it takes to use each part: rspirv's grammar, and our rows for what that lacks.

mod extensions;
mod feature;
mod rows;

pub use extensions::is_extension;
pub use feature::{Feature, Route};
pub use rows::*;
