//! The report as JSON: one document, however many modules it is about.

use std::io::{self, Write};

use disan::Finding;
use disan::report::{Counts, Function};
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::Named;

/// Raised when a field changes its meaning or goes away.
const FORMAT: u32 = 1;

#[derive(Serialize)]
struct Document<'a> {
    format: u32,
    input: &'a str,
    debug_set: &'a str,
    counts: Counts,
    functions: Vec<FunctionIn<'a>>,
    findings: Vec<&'a Finding>,
    refusal: Option<&'a str>,
    modules: Vec<Module<'a>>,
}

#[derive(Serialize)]
struct FunctionIn<'a> {
    #[serde(flatten)]
    function: &'a Function,
    module: &'a str,
}

#[derive(Serialize)]
struct Module<'a> {
    name: &'a str,
    debug_set: &'a str,
    has_debug_info: bool,
    counts: Counts,
    refusal: Option<&'a str>,
}

pub fn write(output: &mut dyn Write, input: &str, named: &[Named]) -> io::Result<()> {
    let modules = named.iter().map(|Named { name, report }| Module {
        name,
        debug_set: report.debug_set.name(),
        has_debug_info: report.has_debug_info,
        counts: report.counts,
        refusal: report.refusal.as_deref(),
    });
    let (modules, mut listed): (Vec<_>, _) = (modules.collect(), FxHashSet::default());
    let functions = named.iter().flat_map(|Named { name, report }| {
        report.functions.iter().map(|function| FunctionIn { function, module: name })
    });
    let document = Document {
        format: FORMAT,
        input,
        debug_set: modules.first().map_or("", |module| module.debug_set),
        counts: modules.iter().map(|module| module.counts).sum(),
        functions: functions.collect(),
        findings: named.iter().flat_map(|it| &it.report.findings).filter(|&finding| listed.insert(finding)).collect(),
        refusal: modules.iter().find_map(|module| module.refusal),
        modules,
    };
    serde_json::to_writer_pretty(&mut *output, &document)?;
    writeln!(output)
}
