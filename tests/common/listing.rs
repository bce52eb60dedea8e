//! A module's code as text in which names and numbering play no part, for comparing two builds.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::process::Command;

use regex::{Captures, Regex};

use super::Run;

/// Each function, global and named list, sorted. Debug info is stripped. Each type, group of attributes and node of
/// metadata is replaced by a hash of its content.
pub fn without_debug_info(bitcode: &Path) -> Vec<String> {
    let text = Command::new("opt-22").args(["-strip-debug", "-discard-value-names", "-S"]).arg(bitcode).read();
    let text =
        Regex::new(r"uid[0-9a-f]{16}|(?m:\s*; (preds|Function Attrs|ModuleID).*$)").unwrap().replace_all(&text, "");
    let definition = Regex::new(r"(?m)^(?:attributes )?([%#].*?|!\d+) = (.*)\n").unwrap();
    let reference = Regex::new(r#"%"[^"]*"|%[a-z_][\w.]*|[!#]\d+"#).unwrap();
    let bodies: HashMap<_, _> = definition.captures_iter(&text).map(|parts| parts.extract::<2>().1.into()).collect();

    // Nodes name each other in circles, so each round looks one step further.
    let mut hashes: HashMap<&str, u64> = bodies.keys().map(|&name| (name, 0)).collect();
    let resolved = |text: &str, hashes: &HashMap<&str, u64>| {
        let resolve = |name: &Captures| hashes.get(&name[0]).map_or(name[0].into(), |hash| format!("<{hash:x}>"));
        reference.replace_all(text, resolve).into_owned()
    };
    for _ in 0..12 {
        let hash = |body: &str| {
            let mut hasher = DefaultHasher::new();
            resolved(body, &hashes).hash(&mut hasher);
            hasher.finish()
        };
        hashes = bodies.iter().map(|(&name, &body): (_, &&str)| (name, hash(body))).collect();
    }
    let code = resolved(&definition.replace_all(&text, ""), &hashes);
    let sorted = |line: &str| {
        let mut flags: Vec<_> = line.split(['{', ',', ' ', '}']).collect();
        flags.sort_unstable();
        flags.concat()
    };
    let items = Regex::new(r"(?ms)^define .*?^\}$|^[^\n]+$").unwrap();
    let items = items.find_iter(&code).map(|item| item.as_str());
    let mut items: Vec<_> =
        items.map(|item| if item.starts_with("!llvm.module.flags") { sorted(item) } else { item.into() }).collect();
    items.sort();
    items
}
