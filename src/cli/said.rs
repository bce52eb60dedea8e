//! What a link has said so far, so that it says each thing once.
//!
//! A compiler runs its translator once for each module, perhaps several at a time. Those processes share a file with a
//! hash of each message. The file is named after the compiler's process, so the next link starts afresh.

use std::collections::HashSet;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use rustix::fs::{Mode, OFlags};

use super::system::processes::{self, Process};

/// Names the file for the programs that `disan cc` runs.
pub const VARIABLE: &str = "DISAN_SAID";
const PREFIX: &str = "disan-said-";
/// How the names of compilers' drivers start.
const DRIVERS: [&str; 4] = ["clang", "icpx", "icx", "dpcpp"];

#[derive(Clone, Debug)]
pub struct Said(PathBuf);

impl Said {
    /// For a folder that goes when the link ends.
    pub fn in_folder(folder: &Path) -> Self {
        Self(folder.join("said"))
    }

    /// That of the compiler which has started this process to translate `input`, if one has.
    pub fn of_link(input: &Path) -> Option<Self> {
        if let Some(path) = std::env::var_os(VARIABLE) {
            return Some(Self(path.into()));
        }
        let driver = processes::ancestors().find(|process| process.program_named(&DRIVERS).is_some())?;
        let temporary = std::env::temp_dir();
        // icpx has a folder for each command, and removes it with all that is in it.
        let own = input.ancestors().find(|folder| folder.parent() == Some(&temporary) && folder.is_dir());
        let own = own.filter(|folder| processes::has_name(folder, &DRIVERS));
        Some(Self(own.unwrap_or(&temporary).join(format!("{PREFIX}{}", driver.identity()?))))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Those of the messages that are new, which count as said from now on. If the file fails, all are new.
    pub fn news<M: Hash>(&self, messages: impl IntoIterator<Item = M>) -> Vec<M> {
        let (file, mut said) = self.open().map(|(file, said)| (Some(file), said)).unwrap_or_default();
        let mut added = Vec::new();
        let is_new = |message: &M| {
            let mut hasher = DefaultHasher::new();
            message.hash(&mut hasher);
            let hash = hasher.finish().to_le_bytes();
            said.insert(hash) && added.write_all(&hash).is_ok()
        };
        let news = messages.into_iter().filter(is_new).collect();
        let _ = file.map(|mut file| file.write_all(&added));
        news
    }

    /// The file, locked until it is closed, and the hashes in it.
    fn open(&self) -> io::Result<(File, HashSet<[u8; 8]>)> {
        let flags = OFlags::RDWR | OFlags::CREATE | OFlags::APPEND | OFlags::NOFOLLOW | OFlags::CLOEXEC;
        let mut file = File::from(rustix::fs::open(&self.0, flags, Mode::RUSR | Mode::WUSR)?);
        // Other users can write to the temporary folder.
        let metadata = file.metadata()?;
        if !metadata.is_file() || metadata.nlink() != 1 || metadata.uid() != rustix::process::geteuid().as_raw() {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        file.lock()?;
        let mut bytes = Vec::new();
        if file.read_to_end(&mut bytes)? == 0 {
            self.remove_those_of_ended_links();
        }
        Ok((file, bytes.as_chunks().0.iter().copied().collect()))
    }

    /// No translator knows that it is a link's last, so a later link tidies up.
    fn remove_those_of_ended_links(&self) {
        let entries = self.0.parent().and_then(|folder| fs::read_dir(folder).ok());
        for entry in entries.into_iter().flatten().flatten() {
            let name = entry.file_name();
            if name.to_str().and_then(|name| name.strip_prefix(PREFIX)).is_some_and(Process::has_ended) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}
