//! The options that every command that translates has, the shim included.

use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use disan::{DebugSet, Finding, diagnostics};

use super::messages::{Failure, name_of};

#[derive(clap::Args, Clone, Debug)]
pub struct Settings {
    /// Add no instructions for variables, and show those that need some as optimized out
    #[arg(long, overrides_with = "pin")]
    pub no_compute: bool,
    /// Keep variables in a driver that optimizes, by volatile stores. Kernels run slower
    #[arg(long, overrides_with = "no_compute")]
    pub pin: bool,
    /// Print no warnings
    #[arg(short, long)]
    pub quiet: bool,
    /// Fail, and write nothing, if there is a warning
    #[arg(long)]
    pub deny_warnings: bool,
    /// The most warnings to print for one module; 0 prints all
    #[arg(long, value_name = "COUNT", default_value_t = diagnostics::DEFAULT_LIMIT)]
    pub max_warnings: usize,
}

impl Settings {
    /// Prints the warnings, and fails if they are denied.
    pub fn warn(&self, input: &Path, warnings: &[Finding]) -> Result<(), Failure> {
        if !self.quiet && !warnings.is_empty() {
            let limit = if self.max_warnings == 0 { usize::MAX } else { self.max_warnings };
            diagnostics::print(&diagnostics::render(&name_of(input), warnings, limit, self.deny_warnings));
        }
        match warnings.len() {
            count @ 1.. if self.deny_warnings => Err(Failure::in_file(
                input,
                format!(
                    "{count} {} denied by `--deny-warnings`",
                    if count == 1 { "warning is" } else { "warnings are" }
                ),
            )),
            _ => Ok(()),
        }
    }

    /// Tells of a failure that disan gets round, and what comes of it. Fails if warnings are denied.
    pub fn warn_only(&self, failure: &Failure, outcome: &str, code: &str) -> Result<(), Failure> {
        if self.deny_warnings {
            return Err(failure.as_denied(outcome, code));
        }
        if !self.quiet {
            diagnostics::print(&failure.as_warning(outcome, code));
        }
        Ok(())
    }

    /// The same settings as arguments.
    pub fn to_arguments(&self) -> Vec<String> {
        let switches = [
            (self.no_compute, "--no-compute"),
            (self.pin, "--pin"),
            (self.quiet, "--quiet"),
            (self.deny_warnings, "--deny-warnings"),
        ];
        let switches = switches.into_iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag.to_owned());
        switches.chain([format!("--max-warnings={}", self.max_warnings)]).collect()
    }
}

/// Parses the name of a debug set, or one of `others` as `None`.
pub fn debug_set_or(others: &'static [&'static str]) -> impl TypedValueParser<Value = Option<DebugSet>> {
    let names = DebugSet::ALL.map(DebugSet::name).into_iter().chain(others.iter().copied());
    PossibleValuesParser::new(names).map(|name| DebugSet::named(&name))
}
