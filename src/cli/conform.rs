//! `disan conform`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use disan::conform::{Case, KnownFailures, Report, Rule, Translator, TranslatorError, Verdict};
use indicatif::ProgressBar;

use super::files;
use super::messages::{Failure, printable};
use super::system::{huge_pages, interrupts};

#[derive(clap::Args)]
pub struct Arguments {
    /// The translator, as in 'llvm-spirv {in} -o {out}'. It is split as a shell would, but no shell runs it
    #[arg(value_parser = Translator::new, required_unless_present_any = ["list", "export"])]
    command: Option<Translator>,
    /// Run only the cases whose name holds this. May be repeated
    #[arg(long, value_name = "TEXT")]
    case: Vec<String>,
    /// Run only the cases that test this rule of spec/rules.md. May be repeated
    #[arg(long, value_name = "ID")]
    rule: Vec<Rule>,
    /// Hand the translator LLVM text, and not bitcode
    #[arg(long)]
    text: bool,
    /// How many cases to run at once [default: one for each processor]
    #[arg(short, long, value_name = "COUNT")]
    jobs: Option<NonZeroUsize>,
    /// How long the translator may take over one case
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    timeout: Duration,
    /// A file that lists accepted failures: on each line a case's name, or 'rule ID'
    #[arg(long, value_name = "FILE")]
    known_failures: Option<PathBuf>,
    /// Write the results as JSON. With '-' it takes the place of the table
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write the results as JUnit XML. With '-' it takes the place of the table
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Show every case and every problem, and not only the worst problem of each failure
    #[arg(short, long)]
    verbose: bool,
    /// List the cases and their rules, and run nothing
    #[arg(long, conflicts_with_all = ["command", "export"])]
    list: bool,
    /// Write the cases to this folder as .ll files, and run nothing
    #[arg(long, value_name = "FOLDER", conflicts_with = "command")]
    export: Option<PathBuf>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    const DAY: f64 = 86_400.0;
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0 && seconds <= DAY);
    seconds.map(Duration::from_secs_f64).ok_or("expected more than 0 seconds, and at most a day")
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let mut cases = Case::built_in().map_err(|error| Failure::general(error.to_string()))?;
    let known = arguments.known_failures.as_deref().map(|path| known_failures(path, &cases)).transpose()?;
    cases.retain(|case| arguments.selects(case));
    if cases.is_empty() {
        return Err(Failure::general("no case matches; `disan conform --list` shows them all".into()));
    }
    match (&arguments.command, &arguments.export) {
        (Some(translator), _) => return conform(translator.clone(), &cases, known.unwrap_or_default(), arguments),
        (None, Some(folder)) => export(&cases, folder)?,
        (None, None) => files::write(Path::new("-"), |output| list(&cases, output))?,
    }
    Ok(ExitCode::SUCCESS)
}

impl Arguments {
    fn selects(&self, case: &Case) -> bool {
        (self.case.is_empty() || self.case.iter().any(|part| case.name.contains(part)))
            && (self.rule.is_empty() || self.rule.iter().any(|rule| case.rules.contains(rule)))
    }
}

fn known_failures(path: &Path, cases: &[Case]) -> Result<KnownFailures, Failure> {
    KnownFailures::parse(&String::from_utf8_lossy(&files::read(path)?), cases)
        .map_err(|(line, message)| Failure::in_file(path, format!("line {line}: {message}")))
}

fn export(cases: &[Case], folder: &Path) -> Result<(), Failure> {
    std::fs::create_dir_all(folder)
        .map_err(|error| Failure::in_file(folder, format!("cannot make the folder: {error}")))?;
    cases.iter().try_for_each(|case| {
        files::write(&folder.join(format!("{}.ll", case.name)), |output| output.write_all(case.text.as_bytes()))
    })
}

fn name_width(names: impl Iterator<Item = usize>) -> usize {
    names.max().unwrap_or(0) + 2
}

fn list(cases: &[Case], output: &mut dyn Write) -> io::Result<()> {
    let width = name_width(cases.iter().map(|case| case.name.len()));
    cases.iter().try_for_each(|case| {
        let rules: Vec<_> = case.rules.iter().map(|rule| rule.id()).collect();
        writeln!(output, "{:width$}{}", case.name, rules.join(" "))
    })
}

fn conform(
    mut translator: Translator,
    cases: &[Case],
    known: KnownFailures,
    arguments: &Arguments,
) -> Result<ExitCode, Failure> {
    (translator.time_limit, translator.takes_text) = (arguments.timeout, arguments.text);
    let jobs = arguments.jobs.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
    huge_pages::allow();
    // It draws only on a terminal.
    let progress = ProgressBar::new(cases.len() as u64);
    let outcomes = interrupts::as_request_to_stop(|stop| {
        translator.stop = stop.clone();
        let outcomes = translator.run(cases, jobs, |_| progress.inc(1));
        progress.finish_and_clear();
        outcomes
    });
    let outcomes = outcomes.map_err(TranslatorError::from).flatten();
    let report = Report::new(outcomes.map_err(|error| Failure::general(error.to_string()))?, known);

    if !arguments.json.iter().chain(&arguments.junit).any(|path| files::is_standard_stream(path)) {
        files::write(Path::new("-"), |output| table(&report, arguments.verbose, output))?;
    }
    if let Some(path) = &arguments.json {
        files::write(path, |output| {
            serde_json::to_writer_pretty(&mut *output, &report)?;
            writeln!(output)
        })?;
    }
    if let Some(path) = &arguments.junit {
        files::write(path, |output| report.write_junit(output))?;
    }
    Ok(if report.totals.failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn table(report: &Report, verbose: bool, output: &mut dyn Write) -> io::Result<()> {
    let width = name_width(report.outcomes.iter().map(|outcome| outcome.case.len()));
    let mut row = |case: &str, verdict: Verdict, text: &str| {
        writeln!(output, "{}", format!("{case:width$}{verdict:15}{}", printable(text)).trim_end())
    };
    for outcome in &report.outcomes {
        let problems: Vec<_> =
            if verbose { outcome.problems.iter().collect() } else { report.news(outcome).take(1).collect() };
        if verbose && problems.is_empty() {
            row(&outcome.case, outcome.verdict, "")?;
        }
        problems.into_iter().try_for_each(|problem| row(&outcome.case, problem.verdict, &problem.to_string()))?;
    }
    report.fixed.iter().try_for_each(|case| row(case, Verdict::Pass, "it is listed as a known failure"))?;

    let totals = &report.totals;
    let verdicts: Vec<_> = totals.verdicts.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
    let known = match totals.known_failures {
        0 => String::new(),
        count => format!(" ({count} of the failures are known)"),
    };
    writeln!(output, "cases: {}{known}", verdicts.join(", "))?;
    writeln!(
        output,
        "expectations: {} right, {} wrong, {} lost, {} lost where the case allows it",
        totals.right, totals.wrong, totals.lost, totals.lost_as_allowed
    )
}
