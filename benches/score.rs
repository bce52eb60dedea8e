//! Scores the share of the input's live locations that the sanitizer does not give up, as `disan report` counts them.
//!
//! `llvm-spirv -r` is the witness: a variable scores only if a live record of it comes back. Counting the records that
//! come back would not do, since one location may become several, and several may share a home. A variable that no stop
//! can see has no record left, and so counts against the score. `tests/visible` checks that gdb misses nothing by that.
//!
//! It stops at a module that is not converted, valid and read, or that gives up a location in silence. Given
//! `19` or `21`, it scores that llvm-spirv behind the pre-pass, and not the converter.

#[path = "../tests/common/mod.rs"]
mod common;
mod corpus;

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::process::Command;

use common::{Converted, PrePass, Run, SETS, Work};
use regex::Regex;

/// By name and line.
type Variable = (String, String);

fn report(module: &Path, set: &str) -> serde_json::Value {
    serde_json::from_str(&common::disan().args(["report", "--json", "--debug-set", set]).arg(module).read()).unwrap()
}

/// For each variable that has live locations: how many, and how many of those are not given up.
fn locations(report: &serde_json::Value) -> HashMap<Variable, [u64; 2]> {
    let mut locations: HashMap<_, [u64; 2]> = HashMap::new();
    for variable in
        report["functions"].as_array().unwrap().iter().flat_map(|function| function["variables"].as_array().unwrap())
    {
        let count = |outcome: &str| variable["counts"][outcome].as_u64().unwrap();
        let kept = count("kept") + count("rewritten") + count("computed") + count("unseen");
        let line = variable["position"]["line"].as_u64().filter(|&line| line != 0).map(|line| line.to_string());
        let sums = locations.entry((variable["name"].as_str().unwrap().into(), line.unwrap_or_default())).or_default();
        *sums = [sums[0] + kept + count("given_up"), sums[1] + kept];
    }
    locations
}

fn located_variables(text: &str) -> HashSet<Variable> {
    let variable =
        Regex::new(r#"(?m)^(!\d+) = (?:distinct )?!DILocalVariable\((?:name: "([^"]*)")?(?:.*?, line: (\d+))?"#)
            .unwrap();
    let field = |found: &regex::Captures<'_>, index| found.get(index).map_or("", |field| field.as_str()).to_owned();
    let variables: HashMap<_, _> =
        variable.captures_iter(text).map(|found| (field(&found, 1), (field(&found, 2), field(&found, 3)))).collect();
    let mut locations = HashSet::new();
    for record in text.lines().filter_map(|line| line.trim_start().strip_prefix("#dbg_")) {
        let Some((operand, node)) = record.split_once(", !DIExpression").and_then(|(head, _)| head.rsplit_once(", "))
        else {
            continue;
        };
        let is_dead =
            |part: &str| ["undef", "poison", "!{}"].iter().any(|end| part.trim_end_matches(')').ends_with(end));
        if !operand.split(", ").any(is_dead) || operand.contains("> <") {
            locations.insert(variables[node].clone());
        }
    }
    locations
}

/// Translates through the pre-pass. llvm-spirv's output is not valid, so only its operations are checked.
fn translate(work: &Work, pre_pass: &PrePass, module: &Path, set: &str) -> Converted {
    let (spirv, back) = (work.path("out.spv"), work.path("back.bc"));
    let mut shim = Command::new(&pre_pass.shim);
    // llvm-spirv 19 needs this extension for the code of four modules.
    match pre_pass.llvm.as_str() {
        "19" => shim.arg("--spirv-ext=+SPV_KHR_non_semantic_info,+SPV_INTEL_arbitrary_precision_integers"),
        _ => shim.arg(format!("@{}", common::root("testdata/icpx-flags.rsp").display())),
    };
    shim.arg(&common::translator_flags(set)[0]).env("DISAN_FLAGS", "--max-warnings=0");
    let warnings = common::text(&shim.arg(module).arg("-o").arg(&spirv).succeed().stderr);
    let violations = common::disan().arg("check").arg(&spirv).attempt();
    assert!(violations.stderr.is_empty(), "{violations:?}");
    assert!(!common::text(&violations.stdout).contains("[known-operation]"), "{} leaves {set}", module.display());
    Command::new(&pre_pass.translator).arg("-r").arg(&spirv).arg("-o").arg(&back).succeed();
    Converted { spirv, read_back: as_text(&back), warnings }
}

fn check_second_run(work: &Work, pre_pass: &PrePass, module: &Path, set: &str) {
    let sanitize = |input: &Path, output: &str| {
        Command::new(&pre_pass.disan)
            .args(["sanitize", "--for", set, "-o"])
            .arg(work.path(output))
            .arg(input)
            .succeed();
        std::fs::read(work.path(output)).unwrap()
    };
    let is_same = sanitize(module, "once.bc") == sanitize(&work.path("once.bc"), "twice.bc");
    // Bitcode also holds the order of a symbol table, which reading changes.
    let body = |name| as_text(&work.path(name)).split_once('\n').unwrap().1.to_owned();
    assert!(is_same || body("once.bc") == body("twice.bc"), "a second run changes {} in {set}", module.display());
}

fn as_text(bitcode: &Path) -> String {
    Command::new("llvm-dis-22").arg(bitcode).args(["-o", "-"]).read()
}

fn main() {
    let (work, mut arguments) = (Work::new(), corpus::arguments());
    let llvm = corpus::take_one_of(&mut arguments, &["19", "21"]);
    let pre_pass = llvm.map(|llvm| PrePass::of(&work, &llvm, &["--release"]));
    let set = corpus::take_one_of(&mut arguments, &SETS);
    let sets = set.as_deref().map_or(SETS.to_vec(), |set| vec![set]);
    println!("| Group | Modules | Locations | {} |\n|---|--:|--:|{}", sets.join(" | "), "--:|".repeat(sets.len()));
    for (group, modules) in corpus::groups(&arguments) {
        // icpx writes the bitcode of LLVM 21.
        if group.starts_with("sycl") && pre_pass.as_ref().is_some_and(|pre_pass| pre_pass.llvm == "19") {
            continue;
        }
        let (mut total, mut kept) = (0, vec![0; sets.len()]);
        for module in &modules {
            total += locations(&report(module, sets[0])).values().map(|[live, _]| live).sum::<u64>();
            for (set, kept) in sets.iter().zip(&mut kept) {
                let converted = match &pre_pass {
                    Some(pre_pass) => {
                        check_second_run(&work, pre_pass, module, set);
                        translate(&work, pre_pass, module, set)
                    }
                    None => work.convert(module, &["--debug-set", set, "--max-warnings=0"]),
                };
                let after = located_variables(&converted.read_back);
                let report = report(module, set);
                // Some losses are only in the report.
                let said = converted.warnings + &report["findings"].to_string();
                for (variable, [count, back]) in locations(&report) {
                    let is_reported = back == count || said.contains(&format!("variable '{}'", variable.0));
                    assert!(is_reported, "{} loses {variable:?} in silence in {set}", module.display());
                    *kept += if after.contains(&variable) { back } else { 0 };
                }
            }
        }
        let shares: Vec<_> = kept.iter().map(|&kept| format!("{:.2}%", 100.0 * kept as f64 / total as f64)).collect();
        println!("| {group} | {} | {total} | {} |", modules.len(), shares.join(" | "));
    }
}
