//! `disan report`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use disan::diagnostics::printable;
use disan::report::{Counts, Filter, Function, Outcome, Report};
use disan::{DebugSet, Options, Position, Severity};

use super::files;
use super::messages::{Failure, name_of};
use super::settings::debug_set_or;

/// Raised when a field of the JSON changes its meaning or goes away.
const JSON_FORMAT: u32 = 1;

#[derive(clap::Args)]
pub struct Arguments {
    /// LLVM bitcode or text, or - for standard input
    input: PathBuf,
    /// The instruction set for debug info
    #[arg(long, value_name = "SET", default_value = DebugSet::default().name(), value_parser = debug_set_or(&[]))]
    debug_set: std::option::Option<DebugSet>,
    /// Report what happens if no instructions may be added to compute variables
    #[arg(long, overrides_with = "pin")]
    no_compute: bool,
    /// Report what happens if the stores to variables' homes are volatile
    #[arg(long, overrides_with = "no_compute")]
    pin: bool,
    /// Only the functions whose demangled name contains this text
    #[arg(long, value_name = "TEXT")]
    function: Option<String>,
    /// Only the variables with this name, with each of their expressions before and after
    #[arg(long, value_name = "NAME")]
    variable: Option<String>,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Document<'a> {
    format: u32,
    input: &'a str,
    debug_set: &'a str,
    #[serde(flatten)]
    report: &'a Report,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { input, function, variable, .. } = arguments;
    let mut options = Options::default();
    options.debug_set = arguments.debug_set;
    (options.compute, options.pin) = (!arguments.no_compute, arguments.pin);
    let filter = Filter { function: function.clone(), variable: variable.clone() };
    let report = disan::report(files::load_for_good(input)?, &options, &filter)
        .map_err(|error| Failure::conversion(input, &error))?;
    if report.functions.is_empty() && (function.is_some() || variable.is_some()) {
        let named = variable.as_ref().map(|name| format!(" '{name}'")).unwrap_or_default();
        let within =
            function.as_ref().map(|part| format!(" in a function whose name contains '{part}'")).unwrap_or_default();
        return Err(Failure::in_file(input, format!("there is no variable{named}{within}")));
    }
    let document = Document {
        format: JSON_FORMAT,
        input: &name_of(input),
        debug_set: arguments.debug_set.unwrap_or_default().name(),
        report: &report,
    };
    files::write(Path::new("-"), |output| {
        if arguments.json {
            serde_json::to_writer_pretty(&mut *output, &document)?;
            writeln!(output)
        } else {
            write_text(output, &document)
        }
    })
}

fn write_text(output: &mut dyn Write, Document { input, debug_set, report, .. }: &Document<'_>) -> io::Result<()> {
    let variables = || report.functions.iter().flat_map(|function| &function.variables);
    let Counts { kept, rewritten, computed, given_up, already_gone } = report.counts;
    let has_none = |counts: Counts| Counts { already_gone: 0, ..counts } == Counts::default();
    let unlocated = variables().filter(|variable| has_none(variable.counts)).count();
    let findings = |severity| report.findings.iter().filter(|finding| finding.severity == severity).count();
    writeln!(output, "{}, in {debug_set}", printable(input))?;
    writeln!(output, "  functions  {}", report.functions.len())?;
    writeln!(
        output,
        "  variables  {}, of which the optimizer left {unlocated} without any location",
        variables().count()
    )?;
    writeln!(
        output,
        "  locations  {kept} kept, {rewritten} rewritten, {computed} computed, {given_up} given up, {already_gone} already gone in the input"
    )?;
    writeln!(
        output,
        "  losses     {} with a warning, {} of detail",
        findings(Severity::Warning),
        findings(Severity::Note)
    )?;
    if let Some(refusal) = &report.refusal {
        writeln!(output, "  The module cannot be converted, because {}", printable(refusal))?;
    }
    report.functions.iter().try_for_each(|function| write_function(output, function))?;
    if !report.findings.is_empty() {
        writeln!(output, "\nLosses")?;
    }
    report.findings.iter().try_for_each(|finding| {
        let (place, message) = (place(finding.position.as_ref()), printable(&finding.message));
        let severity = if finding.severity == Severity::Warning { "warning" } else { "detail" };
        writeln!(output, "  {place}: {severity}: {message} [{}]", finding.code)?;
        finding.help.map_or(Ok(()), |help| writeln!(output, "    {help}"))
    })
}

fn write_function(output: &mut dyn Write, function: &Function) -> io::Result<()> {
    writeln!(output, "\n{} at {}", printable(&function.name), place(function.position.as_ref()))?;
    writeln!(output, "   line   kept  rewritten  computed  given up  already gone  variable")?;
    for variable in &function.variables {
        let Counts { kept, rewritten, computed, given_up, already_gone } = variable.counts;
        let line = variable.position.as_ref().map_or(0, |position| position.line);
        let name = if variable.name.is_empty() { "(unnamed)".into() } else { printable(&variable.name) };
        writeln!(output, "{line:7}{kept:7}{rewritten:11}{computed:10}{given_up:10}{already_gone:14}  {name}")?;
        for location in &variable.locations {
            let outcome = match location.outcome {
                Outcome::Kept => "kept",
                Outcome::Rewritten => "rewritten",
                Outcome::Computed => "computed",
                Outcome::GivenUp => "given up",
                Outcome::AlreadyGone => "already gone",
            };
            writeln!(output, "    {}: {outcome}", place(location.position.as_ref()))?;
            writeln!(
                output,
                "      before  {}\n      after   {}",
                printable(&location.before),
                printable(&location.after)
            )?;
        }
    }
    Ok(())
}

fn place(position: Option<&Position>) -> String {
    position.map_or_else(|| "an unknown place".into(), |position| printable(&position.to_string()))
}
