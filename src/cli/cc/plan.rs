//! Asks a compiler's driver what it would run, with `-###`.

use std::ffi::OsString;
use std::io::IsTerminal;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::Path;
use std::process::Stdio;
use std::{env, fs};

use memchr::memmem;

use super::job::{Job, starts_with};
use super::runner::Runner;

const ONLY_PRINT: &str = "-###";
const COLOUR: &str = "-fcolor-diagnostics";
const COLOUR_FLAGS: [&str; 4] = [COLOUR, "-fno-color-diagnostics", "-fdiagnostics-color", "-fno-diagnostics-color"];

#[derive(Default)]
pub struct Plan {
    pub jobs: Vec<Job>,
    /// The other lines: the compiler's version, and what the driver has to say.
    pub remarks: Vec<Vec<u8>>,
}

impl Plan {
    /// Gives nothing if the driver finds fault with the command, or is not one that tells.
    /// `words` is the command with response files expanded.
    pub fn of(command: &Job, words: &Job, runner: &Runner) -> Option<Self> {
        // The driver would choose colour by looking at its standard error, which is a pipe now.
        let has_chosen = words.0.iter().any(|word| COLOUR_FLAGS.iter().any(|flag| starts_with(word, flag)));
        let added = if is_colourful() && (!has_chosen || words.has("-fdiagnostics-color=auto")) {
            &[ONLY_PRINT, COLOUR][..]
        } else {
            &[ONLY_PRINT]
        };
        let output = runner.command(&command.clone().with_flags(added)).stdin(Stdio::null()).output().ok()?;
        let mut plan = Self::parse(&output.stderr).filter(|_| output.status.success() && output.stdout.is_empty())?;
        if plan.remarks.iter().any(|line| memmem::find(line, b"error: ").is_some()) {
            return None;
        }
        for job in &mut plan.jobs {
            forget(job, &format!(" {}", added.join(" ")));
        }
        Some(plan)
    }

    /// A job is a line of words, each after a space and in double quotes.
    fn parse(mut text: &[u8]) -> Option<Self> {
        let mut plan = Self::default();
        while !text.is_empty() {
            let mut words = Vec::new();
            while let Some(rest) = text.strip_prefix(b" \"") {
                let (word, rest) = quoted(rest)?;
                words.push(word);
                text = rest;
            }
            let line;
            (line, text) = text.split_at(memchr::memchr(b'\n', text).map_or(text.len(), |end| end + 1));
            match (words.is_empty(), line) {
                (true, b" (in-process)\n") => {}
                (true, _) => plan.remarks.push(line.into()),
                (false, b"\n") => plan.jobs.push(Job(words)),
                (false, _) => return None,
            }
        }
        Some(plan)
    }

    pub fn warnings(&self) -> impl Iterator<Item = &Vec<u8>> {
        let levels = ["warning: ", "note: ", "remark: "];
        self.remarks
            .iter()
            .filter(move |line| levels.iter().any(|level| memmem::find(line, level.as_bytes()).is_some()))
    }

    /// icpx has made a folder for its temporary files within this one, and has removed it again.
    pub fn make_folders(&self, temporary: &Path) -> std::io::Result<()> {
        let start = temporary.join("").into_os_string();
        for word in self.jobs.iter().flat_map(|job| &job.0).map(|word| word.as_bytes()) {
            let Some(at) = memmem::find(word, start.as_bytes()) else { continue };
            let rest = &word[at + start.len()..];
            if let Some(end) = rest.iter().position(|byte| b"/,".contains(byte)).filter(|&end| rest[end] == b'/') {
                fs::create_dir_all(temporary.join(OsString::from_vec(rest[..end].into())))?;
            }
        }
        Ok(())
    }
}

fn is_colourful() -> bool {
    let is_set = |name, other: &str| env::var_os(name).is_some_and(|value| !value.is_empty() && value != other);
    std::io::stderr().is_terminal() && is_set("TERM", "dumb") && !is_set("NO_COLOR", "")
}

/// The word up to its closing quote, and what follows that.
fn quoted(mut text: &[u8]) -> Option<(OsString, &[u8])> {
    let mut word = Vec::new();
    loop {
        match text {
            [b'"', rest @ ..] => return Some((OsString::from_vec(word), rest)),
            [b'\\', byte, rest @ ..] | [byte, rest @ ..] => {
                word.push(*byte);
                text = rest;
            }
            [] => return None,
        }
    }
}

/// Takes disan's flags out of the command line that a compiler records in its output.
fn forget(job: &mut Job, added: &str) {
    for flag in ["-dwarf-debug-flags", "-record-command-line"] {
        if let Some(recorded) = job.value(flag).map(OsStrExt::as_bytes)
            && let Some(at) = memmem::rfind(recorded, added.as_bytes())
        {
            let recorded = OsString::from_vec([&recorded[..at], &recorded[at + added.len()..]].concat());
            *job = job.clone().with_value(flag, recorded);
        }
    }
}
