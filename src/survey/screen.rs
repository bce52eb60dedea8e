//! Holds a module's code against what the converter knows.

use crate::llvm::Module;
use crate::{Error, Finding, Options};

#[derive(Default)]
pub struct Screening {
    /// Why the code cannot be converted.
    pub refusal: Option<Error>,
    /// The hints that the output will lack.
    pub dropped: Vec<Finding>,
}

pub fn screen(_module: Module<'_>, _options: &Options) -> Screening {
    Screening::default()
}
