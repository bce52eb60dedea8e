//! The results of a run, as totals and as JUnit.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use serde::Serialize;

use super::{Case, Outcome, Problem, Rule, Verdict};

/// The failures that a translator's own tests accept for now: whole cases, and rules of form in any case.
#[derive(Clone, Default, Debug)]
pub struct KnownFailures {
    cases: BTreeSet<String>,
    rules: BTreeSet<Rule>,
}

impl KnownFailures {
    /// Reads a list with the name of a case, or `rule ID`, on each line. `#` starts a comment.
    /// An error has the number of its line.
    pub fn parse(list: &str, cases: &[Case]) -> Result<Self, (usize, String)> {
        let mut known = Self::default();
        let list = list.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
        for (number, line) in (1..).zip(list.split(['\n', '\r'])) {
            let entry = line.split('#').next().unwrap_or_default().trim();
            if let Some(id) = entry.strip_prefix("rule ") {
                known.rules.insert(id.trim().parse().map_err(|message| (number, message))?);
            } else if cases.iter().any(|case| case.name == entry) {
                known.cases.insert(entry.into());
            } else if !entry.is_empty() {
                return Err((number, format!("there is no case '{entry}'")));
            }
        }
        Ok(known)
    }

    fn covers(&self, outcome: &Outcome, problem: &Problem) -> bool {
        self.cases.contains(&outcome.case) || problem.rule.is_some_and(|rule| self.rules.contains(&rule))
    }
}

/// The counts of a run.
#[derive(Clone, PartialEq, Eq, Default, Debug, Serialize)]
#[non_exhaustive]
pub struct Totals {
    /// How many cases got each verdict.
    pub verdicts: BTreeMap<Verdict, usize>,
    /// The failed cases that are not known failures.
    pub failures: usize,
    /// The failed cases that are.
    pub known_failures: usize,
    /// The expectations that were met.
    pub right: usize,
    /// The expectations for which a debugger would show something untrue.
    pub wrong: usize,
    /// The expectations that were lost though the set could express them.
    pub lost: usize,
    /// The expectations that were lost, as their case allows.
    pub lost_as_allowed: usize,
}

/// The results of a run. Serialized, it is what `disan conform --json` writes.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The counts.
    pub totals: Totals,
    /// The cases that are listed as known failures, and passed.
    pub fixed: Vec<String>,
    /// Each case's result.
    pub outcomes: Vec<Outcome>,
    #[serde(skip)]
    known: KnownFailures,
}

impl Report {
    /// Counts the outcomes.
    pub fn new(outcomes: Vec<Outcome>, known: KnownFailures) -> Self {
        let is_fixed = |outcome: &&Outcome| outcome.verdict == Verdict::Pass && known.cases.contains(&outcome.case);
        let fixed = outcomes.iter().filter(is_fixed).map(|outcome| outcome.case.clone()).collect();
        let mut report = Self { totals: Totals::default(), fixed, outcomes, known };
        report.totals = report.count();
        report
    }

    fn count(&self) -> Totals {
        let problems = self.outcomes.iter().flat_map(|outcome| &outcome.problems);
        let with = |verdict| problems.clone().filter(|problem| problem.verdict == verdict).count();
        let failures = self.outcomes.iter().filter(|outcome| self.news(outcome).next().is_some()).count();
        let mut verdicts = BTreeMap::new();
        self.outcomes.iter().for_each(|outcome| *verdicts.entry(outcome.verdict).or_default() += 1);
        Totals {
            verdicts,
            failures,
            known_failures: self.outcomes.iter().filter(|outcome| outcome.verdict.is_failure()).count() - failures,
            right: self.outcomes.iter().map(|outcome| outcome.right).sum(),
            wrong: with(Verdict::WrongValue),
            lost: with(Verdict::LostVariable),
            lost_as_allowed: with(Verdict::Pass),
        }
    }

    /// The problems that make a case fail and are not known, worst first.
    pub fn news<'a>(&'a self, outcome: &'a Outcome) -> impl Iterator<Item = &'a Problem> {
        outcome.problems.iter().filter(|problem| problem.verdict.is_failure() && !self.known.covers(outcome, problem))
    }

    /// Writes it as JUnit XML. A known failure is a skipped test.
    pub fn write_junit(&self, mut output: impl io::Write) -> io::Result<()> {
        let mut suite = TestSuite::new("spirv-debug-info");
        suite.add_test_cases(self.outcomes.iter().map(|outcome| {
            let (mut status, reason) = match self.news(outcome).next() {
                Some(worst) => (TestCaseStatus::non_success(NonSuccessKind::Failure), Some(worst)),
                None if outcome.verdict == Verdict::Pass => (TestCaseStatus::success(), None),
                None => (TestCaseStatus::skipped(), outcome.problems.first()),
            };
            if let Some(reason) = reason {
                let all: Vec<_> = outcome.problems.iter().map(ToString::to_string).collect();
                status
                    .set_type(reason.verdict.to_string())
                    .set_message(reason.to_string())
                    .set_description(all.join("\n"));
            }
            let mut test = TestCase::new(outcome.case.as_str(), status);
            test.set_classname("conform");
            test
        }));
        let xml = quick_junit::Report::new("disan conform").add_test_suite(suite).to_string();
        output.write_all(xml.map_err(io::Error::other)?.as_bytes())
    }
}
