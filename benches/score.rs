//! Counts the live variable locations that come back from `llvm-spirv -r`, matched by variable name and line.
//!
//! It stops at a module that is not converted, valid and read, or that loses a location without a warning.

#[path = "../tests/common/mod.rs"]
mod common;
mod corpus;

use std::collections::HashMap;
use std::process::Command;

use common::{Run, SETS, Work};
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

fn main() {
    let mut arguments = corpus::arguments();
    let set = if arguments.first().is_some_and(|first| SETS.contains(&first.as_str())) {
        arguments.remove(0)
    } else {
        SETS[0].into()
    };
    let work = Work::new();
    println!("| Set | Modules | Locations | Kept |\n|---|--:|--:|--:|");
    for (group, modules) in corpus::groups(&arguments) {
        let (mut total, mut kept) = (0, 0);
        for module in &modules {
            let converted = work.convert(module, &["--debug-set", &set]);
            let after = live_locations(&converted.read_back);
            for (variable, count) in live_locations(&Command::new("llvm-dis-22").arg(module).args(["-o", "-"]).read()) {
                let back = after.get(&variable).copied().unwrap_or(0).min(count);
                let is_reported = back == count || converted.warnings.contains(&format!("variable '{}'", variable.0));
                assert!(is_reported, "{} loses {variable:?} in silence", module.display());
                (total, kept) = (total + count, kept + back);
            }
        }
        println!("| {group} | {} | {total} | {:.2}% |", modules.len(), 100.0 * kept as f64 / total as f64);
    }
}
