//! The processes that have started this one, as `/proc` shows them.

use std::path::{Path, PathBuf};
use std::{fs, iter};

/// A compiler is no further up than this from the translator that it runs.
const MAX_ANCESTORS: usize = 8;
/// Numbers of fields in `/proc/PID/stat`, as in proc(5).
const FIRST_AFTER_NAME: usize = 3;
const PARENT: usize = 4;
const START_TIME: usize = 22;

#[derive(Clone, Copy)]
pub struct Process(u32);

/// Nearest first.
pub fn ancestors() -> impl Iterator<Item = Process> {
    let parent = Process(std::os::unix::process::parent_id());
    iter::successors(Some(parent), |process| process.field(PARENT).map(Process)).take(MAX_ANCESTORS)
}

/// Whether the last part of a path starts with one of these.
pub fn has_name(path: &Path, starts: &[&str]) -> bool {
    path.file_name()
        .is_some_and(|name| starts.iter().any(|start| name.as_encoded_bytes().starts_with(start.as_bytes())))
}

impl Process {
    /// Its program, if the name of that starts with one of these.
    pub fn program_named(self, starts: &[&str]) -> Option<PathBuf> {
        fs::read_link(format!("/proc/{}/exe", self.0)).ok().filter(|program| has_name(program, starts))
    }

    /// A name that a later process with the same number does not have.
    pub fn identity(self) -> Option<String> {
        Some(format!("{}-{}", self.0, self.field::<u64>(START_TIME)?))
    }

    pub fn has_ended(identity: &str) -> bool {
        let process = identity.split_once('-').and_then(|(number, _)| number.parse().ok()).map(Self);
        process.is_some_and(|process| process.identity().is_none_or(|present| present != identity))
    }

    fn field<T: std::str::FromStr>(self, number: usize) -> Option<T> {
        let stat = fs::read(format!("/proc/{}/stat", self.0)).ok()?;
        // The name is in brackets, and may hold anything.
        String::from_utf8_lossy(&stat)
            .rsplit_once(')')?
            .1
            .split_whitespace()
            .nth(number - FIRST_AFTER_NAME)?
            .parse()
            .ok()
    }
}
