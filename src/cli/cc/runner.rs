//! Runs jobs, with a folder for their temporary files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};

use tempfile::TempDir;

use super::job::Job;
use crate::cli::messages::Failure;
use crate::cli::programs::cannot_run;
use crate::cli::said::{self, Said};
use crate::cli::system::interrupts;

pub struct Runner<'s> {
    folder: TempDir,
    stop: &'s AtomicBool,
}

impl<'s> Runner<'s> {
    pub fn new(stop: &'s AtomicBool) -> io::Result<Self> {
        Ok(Self { folder: tempfile::Builder::new().prefix("disan-").tempdir()?, stop })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder().join(name)
    }

    pub fn is_interrupted(&self) -> bool {
        self.stop.load(Ordering::SeqCst)
    }

    pub fn command(&self, job: &Job) -> Command {
        let mut command = job.command();
        command.env("TMPDIR", self.folder()).env(said::VARIABLE, Said::in_folder(self.folder()).path());
        command
    }

    pub fn run(&self, job: &Job) -> Result<ExitStatus, Failure> {
        self.run_with(job, |_| {})
    }

    /// Also gives what the job wrote to standard error.
    pub fn run_quietly(&self, job: &Job) -> Result<(ExitStatus, Vec<u8>), Failure> {
        let path = self.path("messages");
        let failure = |error| Failure::io(&path, "write", &error);
        let mut log = Some(File::create(&path).map_err(failure)?);
        let status = self.run_with(job, |command| log.take().into_iter().for_each(|log| _ = command.stderr(log)))?;
        Ok((status, fs::read(&path).map_err(failure)?))
    }

    pub fn run_with(&self, job: &Job, mut adjust: impl FnMut(&mut Command)) -> Result<ExitStatus, Failure> {
        let mut attempt = |job: &Job| {
            let mut command = self.command(job);
            adjust(&mut command);
            command.spawn().and_then(|mut child| interrupts::wait_for(&mut child))
        };
        match attempt(job) {
            Err(error) if error.kind() == io::ErrorKind::ArgumentListTooLong => {
                self.with_response_file(job).and_then(|job| attempt(&job))
            }
            outcome => outcome,
        }
        .map_err(|error| cannot_run(&job.command(), &error))
    }

    fn with_response_file(&self, job: &Job) -> io::Result<Job> {
        let (path, mut text) = (self.path("arguments"), Vec::new());
        for word in &job.0[1..] {
            text.push(b'"');
            for &byte in word.as_bytes() {
                text.extend(b"\"\\".contains(&byte).then_some(b'\\').into_iter().chain([byte]));
            }
            text.extend(b"\"\n");
        }
        fs::write(&path, text)?;
        Ok(Job(vec![job.0[0].clone(), ["@".as_ref(), path.as_os_str()].into_iter().collect()]))
    }
}

/// Passes on what a program has said. If standard error is closed, nobody is left to tell.
pub fn repeat(messages: &[u8]) {
    let _ = io::stderr().write_all(messages);
}
