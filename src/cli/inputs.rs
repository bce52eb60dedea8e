//! Opens the files that a command is given, and those that thin archives among them name.

use std::fs;
use std::io::{Cursor, Read, Seek};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use disan::diagnostics::{self, Level};
use disan::hazards::Message;
use disan::unpack::{self, Part};
use rustc_hash::FxHashSet;

use super::files;
use super::messages::{Failure, name_of};

pub trait Content: Read + Seek {}

impl<C: Read + Seek> Content for C {}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    Argument,
    ThinArchive,
}

pub struct Inputs {
    /// Devices and inodes. A file that is given under two names counts once.
    seen: FxHashSet<(u64, u64)>,
    /// The next file is the last.
    pending: Vec<(PathBuf, Origin)>,
    /// Whether more than a note was printed.
    pub has_failed: bool,
}

impl Inputs {
    pub fn new(paths: &[PathBuf]) -> Self {
        let pending = paths.iter().rev().map(|path| (path.clone(), Origin::Argument)).collect();
        Self { seen: FxHashSet::default(), pending, has_failed: false }
    }

    /// The name and content of the next file that can be opened. The others are reported.
    pub fn next_file(&mut self) -> Option<(PathBuf, Box<dyn Content>)> {
        loop {
            let (path, origin) = self.pending.pop()?;
            files::on_crash(&path, "the file is damaged, and reading it crashed");
            match self.open(&path, origin) {
                Ok(Some(content)) if origin == Origin::Argument && files::is_standard_stream(&path) => {
                    return Some((name_of(&path).into(), content));
                }
                Ok(Some(content)) => return Some((path, content)),
                Ok(None) => {}
                Err(failure) => self.fail(failure),
            }
        }
    }

    /// Gives the modules in a file to `take`, and deals with its other parts.
    pub fn unpack(
        &mut self,
        path: &Path,
        content: impl Content,
        mut take: impl FnMut(Part<'_>) -> Result<(), Failure>,
    ) {
        let mut members = Vec::new();
        unpack::unpack(path, content, |part| match (Message::about(&part), part) {
            (Some(message), _) => self.print(&[message]),
            (_, Part::Member(member)) => members.push(member),
            (_, module) => take(module).unwrap_or_else(|failure| self.fail(failure)),
        });
        self.add_members(members);
    }

    pub fn is_at_end(&self) -> bool {
        self.pending.is_empty()
    }

    /// They come next.
    pub fn add_members(&mut self, members: Vec<PathBuf>) {
        self.pending.extend(members.into_iter().rev().map(|member| (member, Origin::ThinArchive)));
    }

    pub fn fail(&mut self, failure: Failure) {
        failure.report();
        self.has_failed = true;
    }

    pub fn print(&mut self, messages: &[Message]) {
        for Message { file, level, code, text, notes, .. } in messages {
            let mut lines = diagnostics::line(file, *level, &format!("{text} [{code}]"));
            lines.extend(notes.iter().map(|note| diagnostics::line(file, Level::Note, note)));
            diagnostics::print(&lines);
            self.has_failed |= *level != Level::Note;
        }
    }

    fn open(&mut self, path: &Path, origin: Origin) -> Result<Option<Box<dyn Content>>, Failure> {
        let unreadable = |error| Failure::io(path, "read", &error);
        if origin == Origin::ThinArchive || !files::is_standard_stream(path) {
            let metadata = fs::metadata(path).map_err(unreadable)?;
            if !self.seen.insert((metadata.dev(), metadata.ino())) {
                return Ok(None);
            }
            if metadata.is_file() {
                return Ok(Some(Box::new(fs::File::open(path).map_err(unreadable)?)));
            }
        }
        match origin {
            // A pipe cannot seek.
            Origin::Argument => Ok(Some(Box::new(Cursor::new(files::read(path)?)))),
            Origin::ThinArchive => Err(Failure::in_file(path, "this member of a thin archive is not a file".into())),
        }
    }
}
