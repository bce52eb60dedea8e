//! Runs a translator's command on cases.

use std::fs::{self, File};
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use inkwell::context::Context;
use rustix::process::{Pid, Signal, kill_process_group};
use wait_timeout::ChildExt;

use super::{Case, Outcome, Verdict, judge};
use crate::LLVM_VERSION;

const LARGEST_MODULE: u64 = 64 << 20;
const LONGEST_COMPLAINT: u64 = 400;
const TIME_TO_NOTICE_A_STOP: Duration = Duration::from_millis(50);

/// The case that every translator can take. What it says of this one is about the format, and not the case.
const CONTROL: &str = include_str!("../../spec/cases/plain-value.ll");
/// What LLVM's readers, and disan's, say of bitcode that is newer than they are.
const SIGNS_OF_NEWER_BITCODE: [&str; 4] = ["Producer: 'LLVM", "Invalid record", "Unknown attribute", "written by LLVM"];

/// A command that translates LLVM modules to SPIR-V.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Translator {
    words: Vec<String>,
    /// How long it may take over one case.
    pub time_limit: Duration,
    /// Whether it is given text, and not bitcode.
    pub takes_text: bool,
    /// Setting it ends a run, with the programs that it has started.
    pub stop: Arc<AtomicBool>,
}

/// Why no case can be judged.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TranslatorError {
    /// The command is not one.
    #[error("the command must hold {{in}} and {{out}}, and close its quotes, as in 'llvm-spirv {{in}} -o {{out}}'")]
    Template,
    /// The program cannot be started.
    #[error("cannot run '{0}': {1}")]
    Start(String, #[source] io::Error),
    /// It says this of the bitcode of the simplest case.
    #[error(
        "the translator cannot read the bitcode of LLVM {LLVM_VERSION}. Use a disan that is built for the \
         translator's LLVM, or hand over text with --text. It says: {0}"
    )]
    Bitcode(String),
    /// A case's module is not valid LLVM text.
    #[error("cannot read the case '{0}': {1}")]
    Case(String, #[source] crate::LoadError),
    /// [`Translator::stop`] was set.
    #[error("the run was stopped")]
    Stopped,
    /// Temporary files or threads are not to be had.
    #[error("cannot run the cases: {0}")]
    Io(#[from] io::Error),
}

impl Translator {
    /// Splits a command as a shell would, though no shell runs it. `{in}` and `{out}` stand for the two files.
    pub fn new(command: &str) -> Result<Self, TranslatorError> {
        let has_files =
            |words: &Vec<String>| ["{in}", "{out}"].iter().all(|file| words.iter().any(|word| word.contains(file)));
        let words = shlex::split(command).filter(has_files).ok_or(TranslatorError::Template)?;
        Ok(Self { words, time_limit: Duration::from_secs(30), takes_text: false, stop: Arc::default() })
    }

    /// Judges the cases, `jobs` at a time, and calls `done` after each. The outcomes are in the order of the cases.
    pub fn run(
        &self,
        cases: &[Case],
        jobs: NonZeroUsize,
        done: impl Fn(&Outcome) + Sync,
    ) -> Result<Vec<Outcome>, TranslatorError> {
        if !self.takes_text
            && let Err(complaint) = self.translate("plain-value", CONTROL)?
            && SIGNS_OF_NEWER_BITCODE.iter().any(|sign| complaint.contains(sign))
        {
            return Err(TranslatorError::Bitcode(complaint));
        }
        let mut outcomes: Vec<_> = cases.iter().map(|_| None).collect();
        let queue = Mutex::new(cases.iter().zip(&mut outcomes));
        let work = || {
            while let Some((case, outcome)) = queue.lock().ok().and_then(|mut queue| queue.next()) {
                *outcome = Some(self.run_case(case).inspect(&done));
            }
        };
        thread::scope(|scope| {
            let start = |_| thread::Builder::new().spawn_scoped(scope, work).map(drop);
            (0..jobs.get().min(cases.len())).try_for_each(start)
        })?;
        outcomes.into_iter().flatten().collect()
    }

    fn run_case(&self, case: &Case) -> Result<Outcome, TranslatorError> {
        if crate::llvm_major(LLVM_VERSION) < Some(case.first_llvm) {
            let message = format!("it needs LLVM {}, and this build has {LLVM_VERSION}", case.first_llvm);
            return Ok(Outcome::without_module(case, Verdict::NotRun, message));
        }
        Ok(match self.translate(&case.name, &case.text)? {
            Ok(spirv) => judge(case, &spirv),
            Err(complaint) => Outcome::without_module(case, Verdict::Crash, complaint),
        })
    }

    /// The translator's output, or how it failed.
    fn translate(&self, name: &str, text: &str) -> Result<Result<Vec<u8>, String>, TranslatorError> {
        self.go_on()?;
        let folder = tempfile::Builder::new().prefix("disan-conform").tempdir()?;
        let input = folder.path().join(if self.takes_text { "case.ll" } else { "case.bc" });
        let (output, log) = (folder.path().join("case.spv"), folder.path().join("log"));
        fs::write(&input, if self.takes_text { text.into() } else { bitcode(name, text)? })?;

        let fill =
            |word: &String| word.replace("{in}", &input.to_string_lossy()).replace("{out}", &output.to_string_lossy());
        let mut words = self.words.iter().map(fill);
        let program = words.next().ok_or(TranslatorError::Template)?;
        let mut command = Command::new(&program);
        command.args(words).stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(&log)?).process_group(0);
        let mut child = command.spawn().map_err(|error| TranslatorError::Start(program, error))?;
        let failure = match self.finish(&mut child)? {
            Some(status) if status.success() => match read_start(&output, LARGEST_MODULE) {
                Some(spirv) if !spirv.is_empty() => return Ok(Ok(spirv)),
                _ => "it wrote no module".into(),
            },
            Some(status) => format!("it ended with {status}"),
            None => format!("it did not end within {:?}", self.time_limit),
        };
        let log = read_start(&log, LONGEST_COMPLAINT).unwrap_or_default();
        let log = String::from_utf8_lossy(&log).replace(&format!("{}/", folder.path().display()), "");
        let first_line = log.lines().find(|line| !line.trim().is_empty());
        Ok(Err(first_line.map_or_else(|| failure.clone(), |line| format!("{failure}: {line}"))))
    }

    /// Gives no status if the time ran out.
    fn finish(&self, child: &mut Child) -> Result<Option<ExitStatus>, TranslatorError> {
        let start = Instant::now();
        while let Some(left) = self.time_limit.checked_sub(start.elapsed()).filter(|_| self.go_on().is_ok()) {
            if let Some(status) = child.wait_timeout(left.min(TIME_TO_NOTICE_A_STOP))? {
                return Ok(Some(status));
            }
        }
        // The group holds whatever a wrapper script has started. It may just have ended by itself.
        let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
        child.kill().and_then(|()| child.wait())?;
        self.go_on().map(|()| None)
    }

    fn go_on(&self) -> Result<(), TranslatorError> {
        if self.stop.load(Ordering::Relaxed) { Err(TranslatorError::Stopped) } else { Ok(()) }
    }
}

fn bitcode(name: &str, text: &str) -> Result<Vec<u8>, TranslatorError> {
    let context = Context::create();
    let module = crate::load(&context, text.into()).map_err(|error| TranslatorError::Case(name.into(), error))?;
    Ok(crate::to_bitcode(&module))
}

/// Reads only a regular file, since a pipe might never end.
fn read_start(path: &Path, limit: u64) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    path.is_file().then(|| File::open(path).ok())??.take(limit).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}
