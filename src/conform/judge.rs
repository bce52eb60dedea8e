//! Judges what a translator made of one case.

use std::fmt;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::case::{Expectation, Need, Subject};
use super::info::{Info, Set};
use super::{Case, Module, Rule, RunError, Shown, check, debug};

/// How a case went. A later one is worse.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// The case needs a later LLVM than this build has. That is no failure.
    NotRun,
    /// Nothing is wrong, and nothing is lost that the set could express.
    Pass,
    /// Something is lost that the set could express.
    LostVariable,
    /// The module breaks a rule of form, or is damaged.
    Nonconformant,
    /// The suite could not run the kernel to its end, so it cannot tell.
    Unjudged,
    /// A debugger would show something untrue.
    WrongValue,
    /// The translator failed, ran out of time, or wrote nothing.
    Crash,
}

impl Verdict {
    /// Whether it makes the run fail.
    pub fn is_failure(self) -> bool {
        self > Self::Pass
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::NotRun => "not run",
            Self::Pass => "pass",
            Self::LostVariable => "lost variable",
            Self::Nonconformant => "nonconformant",
            Self::Unjudged => "unjudged",
            Self::WrongValue => "wrong value",
            Self::Crash => "crash",
        })
    }
}

/// One thing that went wrong. A loss that the case allows has the verdict [`Verdict::Pass`].
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// The verdict that it alone would lead to.
    pub verdict: Verdict,
    /// The rule of form that is broken.
    pub rule: Option<Rule>,
    /// What happened. It holds text from the translator and its module as it is.
    pub message: String,
}

/// The result of one case.
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The case's name.
    pub case: String,
    /// The worst of its problems' verdicts.
    pub verdict: Verdict,
    /// How many of the case's expectations were met.
    pub right: usize,
    /// Worst first.
    pub problems: Vec<Problem>,
}

impl Problem {
    fn new(verdict: Verdict, message: String) -> Self {
        Self { verdict, rule: None, message }
    }
}

impl Outcome {
    fn new(case: &Case, right: usize, mut problems: Vec<Problem>) -> Self {
        problems.sort_by_key(|problem| std::cmp::Reverse(problem.verdict));
        let verdict = problems.first().map_or(Verdict::Pass, |worst| worst.verdict);
        Self { case: case.name.clone(), verdict, right, problems }
    }

    /// The outcome of a case that left no module to look at.
    pub(super) fn without_module(case: &Case, verdict: Verdict, message: String) -> Self {
        Self::new(case, 0, vec![Problem::new(verdict, message)])
    }
}

/// Judges a translation of a case.
pub fn judge(case: &Case, spirv: &[u8]) -> Outcome {
    let module = match Module::read(spirv) {
        Ok(module) => module,
        Err(error) => return Outcome::without_module(case, Verdict::Nonconformant, error.to_string()),
    };
    let violations = check(&module).into_iter().map(|violation| Problem {
        rule: Some(violation.rule),
        ..Problem::new(Verdict::Nonconformant, format!("{}: {}", violation.instruction, violation.message))
    });
    let (mut problems, mut right): (Vec<_>, _) = (violations.collect(), 0);
    let (answers, ending) = observe(case, &module);
    let info = Info::new(&module);
    for (expectation, answer) in case.expectations.iter().zip(answers) {
        // After an error, a line may be missing only because the run did not get there.
        if answer.is_some() || ending.is_ok() {
            let problem = compare(expectation, answer, &info);
            right += usize::from(problem.is_none());
            problems.extend(problem);
        }
    }
    problems.extend(ending.err().map(|error| Problem::new(Verdict::Unjudged, error.to_string())));
    Outcome::new(case, right, problems)
}

/// What is shown for each expectation whose line is reached, and how the run ends.
fn observe(case: &Case, module: &Module) -> (Vec<Option<Shown>>, Result<(), RunError>) {
    let (mut answers, mut visits) = (vec![None; case.expectations.len()], FxHashMap::<u64, u32>::default());
    let ending = debug(module, &case.launch, |stop| {
        let visits = visits.entry(stop.line()).or_default();
        *visits += 1;
        for (expectation, answer) in case.expectations.iter().zip(&mut answers) {
            if let Subject::Shown { line, visit, query, .. } = &expectation.subject
                && (*line, visit.get()) == (stop.line(), *visits)
            {
                *answer = Some(stop.show(query)?);
            }
        }
        Ok(())
    });
    (answers, ending)
}

fn compare(expectation: &Expectation, answer: Option<Shown>, info: &Info<'_>) -> Option<Problem> {
    let is_needed = match expectation.need {
        Need::Always => true,
        Need::From(first) => info.richest_set().unwrap_or(Set::OpenCl100) >= first,
        Need::Never => false,
    };
    let lost = |message| Problem::new(if is_needed { Verdict::LostVariable } else { Verdict::Pass }, message);
    match &expectation.subject {
        Subject::Held { kind, name } => {
            let is_held = info.all(*kind).any(|node| name.as_ref().is_none_or(|name| node.is_named(name)));
            let named = name.as_ref().map(|name| format!(" named '{name}'")).unwrap_or_default();
            (!is_held).then(|| lost(format!("the module has no {kind}{named}")))
        }
        Subject::Shown { line, visit, query, value } => {
            let place = if visit.get() == 1 { format!("line {line}") } else { format!("visit {visit} to line {line}") };
            let truth = value.as_deref().unwrap_or("unavailable");
            match (answer, value) {
                // Every set can say where a line is.
                (None, _) => Some(Problem::new(
                    Verdict::LostVariable,
                    format!("a debugger cannot stop at {place} to show {query}"),
                )),
                (Some(Shown::Unavailable), None) => None,
                (Some(Shown::Unavailable), _) => Some(lost(format!("at {place}, {query} is unavailable, not {truth}"))),
                (Some(shown), Some(value)) if shown.is(value) => None,
                (Some(shown), _) => {
                    Some(Problem::new(Verdict::WrongValue, format!("at {place}, {query} is {shown}, not {truth}")))
                }
            }
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)?;
        self.rule.map_or(Ok(()), |rule| write!(formatter, " [{rule}]"))
    }
}
