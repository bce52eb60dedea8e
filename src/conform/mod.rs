//! Judges the debug info of any SPIR-V module, and any translator.
//!
//! [`check`] finds where a module breaks the rules of `spec/rules.md`. [`debug`] runs a kernel and says what a debugger
//! shows on the way. [`Translator`] does both to what a command makes of each [`Case`]. None of it shares code with
//! the converter, so that the two cannot share a mistake.

mod case;
mod check;
mod debugger;
mod info;
mod judge;
mod machine;
mod module;
mod origin;
mod report;
mod rule;
mod translator;

pub use case::{Case, CaseError};
pub use check::{Violation, check};
pub use debugger::{Query, Shown, Stop, debug};
pub use judge::{Outcome, Problem, Verdict, judge};
pub use machine::{Argument, Launch, Number, RunError};
pub use module::{Module, ReadError};
pub use origin::Origin;
pub use report::{KnownFailures, Report, Totals};
pub use rule::Rule;
pub use translator::{Translator, TranslatorError};
