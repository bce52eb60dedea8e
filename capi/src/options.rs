//! A call's options: llvm-spirv's flags, and among them a few of the `disan` command's.
#![deny(unsafe_code)]

use std::ffi::OsString;

use disan::flags::{CommandLine, FlagError};
use disan::{Notes, Options, SanitizeOptions};

use crate::outcome::Failure;

pub fn for_conversion(words: Vec<OsString>) -> Result<Options, Failure> {
    let Parts { means, values, line } = Parts::of(words, "--ignore")?;
    let mut options = line.options()?;
    (options.compute, options.pin, options.ignored) = (means.compute, means.pin, values);
    options.notes = means.notes;
    Ok(options)
}

pub fn for_pre_pass(words: Vec<OsString>) -> Result<SanitizeOptions, Failure> {
    let Parts { means: mut options, values, line } = Parts::of(words, "--for")?;
    options.profile = line.profile()?;
    for value in values {
        options.profile = Some(value.parse().map_err(Failure::argument)?);
    }
    Ok(options)
}

struct Parts {
    /// What `--pin` and `--no-compute` ask for, of which the later one holds, and `--all-losses`.
    means: SanitizeOptions,
    /// The values of the job's own flag.
    values: Vec<String>,
    line: CommandLine,
}

impl Parts {
    fn of(words: Vec<OsString>, own_flag: &str) -> Result<Self, Failure> {
        let (mut means, mut values, mut others) = (SanitizeOptions::default(), Vec::new(), Vec::new());
        means.notes = Notes::Mention;
        let mut words = words.into_iter();
        while let Some(word) = words.next() {
            let text = word.to_string_lossy();
            match text.split_once('=') {
                None if text == "--pin" => (means.compute, means.pin) = (true, true),
                None if text == "--no-compute" => (means.compute, means.pin) = (false, false),
                None if text == "--all-losses" => means.notes = Notes::All,
                None if text == own_flag => {
                    let value = words.next().ok_or_else(|| FlagError::MissingValue(own_flag.into()))?;
                    values.push(value.to_string_lossy().into_owned());
                }
                Some((flag, value)) if flag == own_flag => values.push(value.into()),
                _ => others.push(word),
            }
        }
        let line = CommandLine::parse(others)?;
        if let Some(file) = line.named_file() {
            let problem = format!("the options name the file '{}', and the library works in memory", file.display());
            return Err(Failure::argument(problem));
        }
        Ok(Self { means, values, line })
    }
}
