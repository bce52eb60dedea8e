//! The report as text for people, module by module.

use std::collections::BTreeMap;
use std::io::{self, Write};

use disan::diagnostics::printable;
use disan::report::{Counts, Extent, Function, Outcome, Report};
use disan::{Position, Severity};
use rustc_hash::FxHashSet;

use super::Named;

pub fn write(output: &mut dyn Write, modules: &[Named]) -> io::Result<()> {
    for (index, Named { name, report }) in modules.iter().enumerate() {
        writeln!(output, "{}{}, in {}", if index == 0 { "" } else { "\n" }, printable(name), report.debug_set.name())?;
        write_summary(output, report)?;
        report.functions.iter().try_for_each(|function| write_function(output, function))?;
        write_lost_before(output, report)?;
        write_losses(output, report)?;
    }
    Ok(())
}

fn write_summary(output: &mut dyn Write, report: &Report) -> io::Result<()> {
    let variables = || report.functions.iter().flat_map(|function| &function.variables);
    let lost = |extent| variables().filter(|it| it.lost_before.is_some_and(|lost| lost.extent == extent)).count();
    let [whole, part, sometimes] = [Extent::Whole, Extent::Part, Extent::Sometimes].map(lost);
    let Counts { kept, rewritten, computed, given_up, already_gone, unseen } = report.counts;
    let findings = |severity| report.findings.iter().filter(|finding| finding.severity == severity).count();
    let own = report.functions.iter().filter(|function| function.own).count();
    writeln!(output, "  functions  {}, of which {own} in your own source", report.functions.len())?;
    writeln!(
        output,
        "  variables  {}, of which the optimizer lost {whole} wholly, {part} in part and {sometimes} at some lines",
        variables().count()
    )?;
    writeln!(
        output,
        "  locations  {kept} kept, {rewritten} rewritten, {computed} computed, {given_up} given up, {already_gone} already gone in the input, {unseen} unseen"
    )?;
    writeln!(
        output,
        "  losses     {} with a warning, {} without",
        findings(Severity::Warning),
        findings(Severity::Note)
    )?;
    if !report.has_debug_info {
        writeln!(output, "  The module has no debug info: compile it with -g")?;
    }
    report
        .refusal
        .iter()
        .try_for_each(|refusal| writeln!(output, "  The module cannot be converted, because {}", printable(refusal)))
}

/// Those of the user's own variables, under their remedies.
fn write_lost_before(output: &mut dyn Write, report: &Report) -> io::Result<()> {
    let (mut by_remedy, mut listed) = (BTreeMap::<_, Vec<_>>::new(), FxHashSet::default());
    for function in report.functions.iter().filter(|function| function.own) {
        for (variable, lost) in function.variables.iter().filter_map(|it| Some((it, it.lost_before?))) {
            // `this` has no line.
            let position = variable.position.as_ref().filter(|at| at.line != 0).or(function.position.as_ref());
            // The instances of a template share their places.
            if listed.insert((position, &variable.name, lost)) {
                by_remedy.entry(lost.help).or_default().push((position, &variable.name, lost.extent));
            }
        }
    }
    if !by_remedy.is_empty() {
        writeln!(output, "\nLost before disan, in your own source")?;
    }
    for (remedy, mut variables) in by_remedy {
        variables.sort_by_key(|(position, ..)| position.map(|at| (&at.file, at.line)));
        for (position, name, extent) in variables {
            let extent = match extent {
                Extent::Whole => "wholly",
                Extent::Part => "in part",
                Extent::Sometimes => "at some lines",
            };
            writeln!(output, "  {}: variable '{}', {extent}", place(position), printable(name))?;
        }
        writeln!(output, "    for each: {remedy}")?;
    }
    Ok(())
}

fn write_losses(output: &mut dyn Write, report: &Report) -> io::Result<()> {
    if !report.findings.is_empty() {
        writeln!(output, "\nLosses")?;
    }
    report.findings.iter().try_for_each(|finding| {
        let (place, message) = (place(finding.position.as_ref()), printable(&finding.message));
        let severity = if finding.severity == Severity::Warning { "warning" } else { "note" };
        writeln!(output, "  {place}: {severity}: {message} [{}]", finding.code)?;
        finding.help.map_or(Ok(()), |help| writeln!(output, "    {help}"))
    })
}

fn write_function(output: &mut dyn Write, function: &Function) -> io::Result<()> {
    writeln!(output, "\n{} at {}", printable(&function.name), place(function.position.as_ref()))?;
    writeln!(output, "   line   kept  rewritten  computed  given up  already gone  unseen  variable")?;
    for variable in &function.variables {
        let Counts { kept, rewritten, computed, given_up, already_gone, unseen } = variable.counts;
        let line = variable.position.as_ref().map_or(0, |position| position.line);
        let name = if variable.name.is_empty() { "(unnamed)".into() } else { printable(&variable.name) };
        writeln!(
            output,
            "{line:7}{kept:7}{rewritten:11}{computed:10}{given_up:10}{already_gone:14}{unseen:8}  {name}"
        )?;
        for location in &variable.locations {
            let outcome = match location.outcome {
                Outcome::Kept => "kept",
                Outcome::Rewritten => "rewritten",
                Outcome::Computed => "computed",
                Outcome::GivenUp => "given up",
                Outcome::AlreadyGone => "already gone",
                Outcome::Unseen => "unseen",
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
