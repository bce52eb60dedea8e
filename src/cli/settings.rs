//! The options that every command that translates has, the shim included.

use std::hash::Hash;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use disan::diagnostics::{self, Level};
use disan::{DebugSet, Finding, Notes, Options, Profile, SanitizeOptions, Severity};

use super::messages::{Failure, name_of};
use super::said::Said;

/// Who has heard earlier messages.
#[derive(Clone, Debug, Default)]
pub enum Audience {
    /// This process has one module.
    #[default]
    Own,
    /// The compiler, if any, that runs this process as its translator for this input.
    OfTranslator(PathBuf),
    Link(Said),
}

#[derive(clap::Args, Clone, Debug)]
pub struct Settings {
    /// Add no instructions for variables, and show those that need some as optimized out
    #[arg(long, overrides_with = "pin")]
    pub no_compute: bool,
    /// Keep variables in a driver that optimizes, by volatile stores. Kernels run slower. Intel's CPU driver also
    /// needs CL_CONFIG_USE_VECTORIZER=false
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
    /// Also print the losses that get no warning: those in libraries' headers, those without a remedy, and details
    #[arg(long)]
    pub all_losses: bool,
    #[arg(skip)]
    pub audience: Audience,
}

impl Settings {
    pub fn apply_to(&self, options: &mut Options) {
        (options.compute, options.pin, options.notes) = (!self.no_compute, self.pin, self.notes());
    }

    pub fn sanitize_options(&self, profile: Option<Profile>) -> SanitizeOptions {
        let mut options = SanitizeOptions::default();
        options.profile = profile;
        (options.compute, options.pin, options.notes) = (!self.no_compute, self.pin, self.notes());
        options
    }

    fn notes(&self) -> Notes {
        if self.all_losses { Notes::All } else { Notes::Mention }
    }

    /// Prints the warnings and notes, and fails if the warnings are denied.
    pub fn warn(&self, input: &Path, findings: &[Finding]) -> Result<(), Failure> {
        let news: Vec<_> = self.news(findings.iter().collect()).into_iter().cloned().collect();
        if !self.quiet && !news.is_empty() {
            let limit = if self.max_warnings == 0 { usize::MAX } else { self.max_warnings };
            diagnostics::print(&diagnostics::render(&self.name_of(input), &news, limit, self.deny_warnings));
        }
        let count = |findings: &[Finding]| findings.iter().filter(|it| it.severity == Severity::Warning).count();
        let denied = match count(&news) {
            _ if !self.deny_warnings || count(findings) == 0 => return Ok(()),
            0 => return Err(Failure::told()),
            1 => "1 warning is".into(),
            count => format!("{count} warnings are"),
        };
        Err(Failure::in_file(self.name_of(input).as_ref(), format!("{denied} denied by `--deny-warnings`")))
    }

    /// Tells of a failure that disan gets round, and what comes of it. Fails if warnings are denied.
    pub fn warn_only(&self, failure: &Failure, outcome: &str, code: &str) -> Result<(), Failure> {
        let is_new = self.is_new(failure.message());
        if self.deny_warnings {
            return Err(if is_new { failure.as_denied(outcome, code) } else { Failure::told() });
        }
        if !self.quiet && is_new {
            diagnostics::print(&failure.as_warning(outcome, code));
        }
        Ok(())
    }

    pub fn note(&self, input: &Path, message: &str) {
        if !self.quiet && self.is_new(message) {
            diagnostics::print(&diagnostics::line(&self.name_of(input), Level::Note, message));
        }
    }

    /// A compiler gives its translator a temporary file, whose name would tell the user nothing.
    fn name_of(&self, input: &Path) -> String {
        let is_temporary = matches!(self.audience, Audience::OfTranslator(_)) && self.said().is_some();
        if is_temporary { "disan".into() } else { name_of(input) }
    }

    fn said(&self) -> Option<Said> {
        match &self.audience {
            Audience::Own => None,
            Audience::OfTranslator(input) => Said::of_link(input),
            Audience::Link(said) => Some(said.clone()),
        }
    }

    fn is_new(&self, message: &str) -> bool {
        !self.news(vec![message]).is_empty()
    }

    /// The messages that no other module of the same link has had.
    fn news<M: Hash>(&self, messages: Vec<M>) -> Vec<M> {
        match (!messages.is_empty()).then(|| self.said()).flatten() {
            Some(said) => said.news(messages),
            None => messages,
        }
    }

    /// The same settings as arguments.
    pub fn to_arguments(&self) -> Vec<String> {
        let switches = [
            (self.no_compute, "--no-compute"),
            (self.pin, "--pin"),
            (self.quiet, "--quiet"),
            (self.deny_warnings, "--deny-warnings"),
            (self.all_losses, "--all-losses"),
        ];
        let switches = switches.into_iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag.to_owned());
        switches.chain([format!("--max-warnings={}", self.max_warnings)]).collect()
    }
}

pub fn debug_set() -> impl TypedValueParser<Value = DebugSet> {
    debug_set_or(&[]).map(Option::unwrap_or_default)
}

/// Parses the name of a debug set, or one of `others` as `None`.
pub fn debug_set_or(others: &'static [&'static str]) -> impl TypedValueParser<Value = Option<DebugSet>> {
    let names = DebugSet::ALL.map(DebugSet::name).into_iter().chain(others.iter().copied());
    PossibleValuesParser::new(names).map(|name| DebugSet::named(&name))
}
