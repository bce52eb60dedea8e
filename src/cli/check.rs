//! `disan check`

use std::fs;
use std::io::Cursor;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use disan::diagnostics::{self, Level};
use disan::hazards::{Checked, Checker, Message, Split};
use rustc_hash::FxHashSet;

use super::files;
use super::messages::{Failure, name_of};

#[derive(clap::Args)]
pub struct Arguments {
    /// SPIR-V modules, or the bitcode, objects, archives, libraries and executable of one program
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The -fsycl-device-code-split that the program is linked with
    #[arg(long, value_name = "MODE", default_value = "per_source")]
    split: Split,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let mut inputs = Inputs { checker: Checker::new(arguments.split), seen: FxHashSet::default(), pending: Vec::new() };
    inputs.pending.extend(arguments.files.iter().rev().map(|path| (path.clone(), Origin::Argument)));
    let mut failed = false;
    while let Some((path, origin)) = inputs.pending.pop() {
        failed |= inputs.check(&path, origin).unwrap_or_else(|failure| {
            failure.report();
            true
        });
    }
    failed |= print(&inputs.checker.finish());
    Ok(if failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    Argument,
    ThinArchive,
}

struct Inputs {
    checker: Checker,
    /// Devices and inodes. A library that is given under two names must not clash with itself.
    seen: FxHashSet<(u64, u64)>,
    /// The next file is the last.
    pending: Vec<(PathBuf, Origin)>,
}

impl Inputs {
    /// Prints what one file shows by itself, and says whether that is a fault.
    fn check(&mut self, path: &Path, origin: Origin) -> Result<bool, Failure> {
        let Checked { messages, members, spirv, .. } = self.read(path, origin)?;
        self.pending.extend(members.into_iter().rev().map(|member| (member, Origin::ThinArchive)));
        Ok(print(&messages) | spirv.map_or(Ok(false), |bytes| super::check_spirv::check(path, &bytes))?)
    }

    fn read(&mut self, path: &Path, origin: Origin) -> Result<Checked, Failure> {
        let unreadable = |error| Failure::io(path, "read", &error);
        if origin == Origin::ThinArchive || !files::is_standard_stream(path) {
            let metadata = fs::metadata(path).map_err(unreadable)?;
            if !self.seen.insert((metadata.dev(), metadata.ino())) {
                return Ok(Checked::default());
            }
            if metadata.is_file() {
                return Ok(self.checker.add(path, fs::File::open(path).map_err(unreadable)?));
            }
        }
        match origin {
            // A pipe cannot seek.
            Origin::Argument => Ok(self.checker.add(name_of(path).as_ref(), Cursor::new(files::read(path)?))),
            Origin::ThinArchive => Err(Failure::in_file(path, "this member of a thin archive is not a file".into())),
        }
    }
}

/// Prints the messages, and says whether any is more than a note.
fn print(messages: &[Message]) -> bool {
    for Message { file, level, code, text, notes, .. } in messages {
        let mut lines = diagnostics::line(file, *level, &format!("{text} [{code}]"));
        lines.extend(notes.iter().map(|note| diagnostics::line(file, Level::Note, note)));
        diagnostics::print(&lines);
    }
    messages.iter().any(|message| message.level != Level::Note)
}
