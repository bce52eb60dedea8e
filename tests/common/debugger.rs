//! Runs a program in gdb, and compares what it shows with the comments in the source.
//!
//! A comment such as `// x = 1 | 2; y ~ 3` gives, for each time that the line is reached, the value of each
//! expression. After `=` the value must be shown. After `~` it may also be unavailable.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use regex::Regex;

use super::{Run, Work, text};

struct Expectation {
    line: usize,
    expression: String,
    is_required: bool,
    values: Vec<String>,
}

fn expectations(source: &Path) -> Vec<Expectation> {
    let item = Regex::new(r"^\s*(\S+) ([=~]) (.+)$").unwrap();
    let mut found = Vec::new();
    for (code, line) in std::fs::read_to_string(source).unwrap().lines().zip(1..) {
        let Some((_, comment)) = code.split_once("; // ") else { continue };
        for parts in comment.split(';').map(|text| item.captures(text).expect(text)) {
            let values = parts[3].split('|').map(|value| value.trim().to_owned()).collect();
            found.push(Expectation { line, expression: parts[1].to_owned(), is_required: &parts[2] == "=", values });
        }
    }
    assert!(!found.is_empty(), "{} expects nothing", source.display());
    found
}

/// `program` holds the arguments and the environment. A driver that optimizes may merge or repeat the visits to a
/// line, and may show nothing, but never a wrong value.
pub fn check(work: &Work, source: &Path, program: &Command, is_optimized: bool) {
    let expectations = expectations(source);
    let mut script = String::from("set breakpoint pending on\nset width 0\n");
    for group in expectations.iter().enumerate().collect::<Vec<_>>().chunk_by(|a, b| a.1.line == b.1.line) {
        writeln!(script, "break {}:{}\ncommands", source.file_name().unwrap().display(), group[0].1.line).unwrap();
        for (index, Expectation { line, expression, .. }) in group {
            // A breakpoint on a line without code moves to a later one.
            writeln!(
                script,
                "python print('@', {index}, gdb.selected_frame().find_sal().line == {line}, end=' ', flush=True)"
            )
            .unwrap();
            writeln!(script, "frame apply level 0 -q -c output {expression}\necho \\n").unwrap();
        }
        script += "continue\nend\n";
    }
    let mut gdb = Command::new("gdb");
    gdb.args(["-nx", "-batch", "-x"])
        .arg(work.write("script.gdb", script + "run\n"))
        .arg("--args")
        .arg(program.get_program())
        .args(program.get_args());
    let output = gdb.envs(program.get_envs().filter_map(|(name, value)| Some((name, value?)))).succeed();
    let log = text(&output.stdout);
    assert!(log.contains("exited normally"), "{log}{}", text(&output.stderr));

    assert!(log.lines().any(|line| line.starts_with("@ ")), "gdb never stopped:\n{log}");

    let mut faults = Vec::new();
    for (index, Expectation { line, expression, is_required, values }) in expectations.iter().enumerate() {
        let prefix = format!("@ {index} True ");
        let shown: Vec<_> = log.lines().filter_map(|line| line.strip_prefix(&prefix)).collect();
        let is_unavailable = |shown: &str| {
            ["optimized out", "No symbol", "There is no member"].iter().any(|words| shown.contains(words))
        };
        let is_right = if is_optimized {
            shown.iter().all(|shown| is_unavailable(shown) || values.iter().any(|value| value == shown))
        } else {
            let expected = values.iter().cycle();
            shown.len() >= values.len()
                && shown
                    .iter()
                    .zip(expected)
                    .all(|(shown, value)| shown == value || !is_required && is_unavailable(shown))
        };
        if !is_right {
            faults.push(format!("line {line}: {expression} is {values:?}, and gdb shows {shown:?}"));
        }
    }
    assert!(faults.is_empty(), "{:?}\n{}", program.get_args().collect::<Vec<_>>(), faults.join("\n"));
}
