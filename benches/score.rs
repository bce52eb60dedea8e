//! Counts the live variable locations that come back from `llvm-spirv -r`, matched by variable name and line.
//!
//! It stops at a module that is not converted, valid and read, or that loses a location without a warning. Given
//! `19` or `21`, it scores that llvm-spirv behind the pre-pass, and not the converter.

#[path = "../tests/common/mod.rs"]
mod common;
mod corpus;

use std::collections::HashMap;
use std::path::Path;
use std::process::Command;

use common::{Converted, PrePass, Run, SETS, Work};
use regex::Regex;

type Locations = HashMap<(String, String), usize>;

fn live_locations(text: &str) -> Locations {
    let variable =
        Regex::new(r#"(?m)^(!\d+) = (?:distinct )?!DILocalVariable\((?:name: "([^"]*)")?(?:.*?, line: (\d+))?"#)
            .unwrap();
    let field = |found: &regex::Captures<'_>, index| found.get(index).map_or("", |field| field.as_str()).to_owned();
    let variables: HashMap<_, _> =
        variable.captures_iter(text).map(|found| (field(&found, 1), (field(&found, 2), field(&found, 3)))).collect();
    let mut locations = Locations::new();
    for record in text.lines().filter_map(|line| line.trim_start().strip_prefix("#dbg_")) {
        let Some((operand, node)) = record.split_once(", !DIExpression").and_then(|(head, _)| head.rsplit_once(", "))
        else {
            continue;
        };
        let is_dead =
            |part: &str| ["undef", "poison", "!{}"].iter().any(|end| part.trim_end_matches(')').ends_with(end));
        if !operand.split(", ").any(is_dead) || operand.contains("> <") {
            *locations.entry(variables[node].clone()).or_default() += 1;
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
            let before = live_locations(&as_text(module));
            total += before.values().sum::<usize>();
            for (set, kept) in sets.iter().zip(&mut kept) {
                let converted = match &pre_pass {
                    Some(pre_pass) => {
                        check_second_run(&work, pre_pass, module, set);
                        translate(&work, pre_pass, module, set)
                    }
                    None => work.convert(module, &["--debug-set", set, "--max-warnings=0"]),
                };
                let after = live_locations(&converted.read_back);
                for (variable, &count) in &before {
                    let back = after.get(variable).copied().unwrap_or(0).min(count);
                    let is_reported =
                        back == count || converted.warnings.contains(&format!("variable '{}'", variable.0));
                    assert!(is_reported, "{} loses {variable:?} in silence in {set}", module.display());
                    *kept += back;
                }
            }
        }
        let shares: Vec<_> = kept.iter().map(|&kept| format!("{:.2}%", 100.0 * kept as f64 / total as f64)).collect();
        println!("| {group} | {} | {total} | {} |", modules.len(), shares.join(" | "));
    }
}
