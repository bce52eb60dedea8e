//! Runs the jobs of a plan, as the compiler's driver would have.

use std::fs;
use std::path::Path;
use std::process::ExitStatus;

use disan::bitcode;

use super::job::{BITCODE, Job, NO_PASSES};
use super::runner::{Runner, repeat};
use super::{back_end, detour, stages};
use crate::cli::files;
use crate::cli::messages::Failure;
use crate::cli::shim::{self, Choices, Outcome};

pub struct Build<'b> {
    pub jobs: &'b [Job],
    pub runner: &'b Runner<'b>,
    pub choices: &'b Choices,
    /// The folder of the shim, if any job needs one.
    pub shim: Option<&'b Path>,
    pub is_verbose: bool,
}

impl Build<'_> {
    /// Gives the status of the first job that fails.
    pub fn run(&self) -> Result<ExitStatus, Failure> {
        let is_offloading = self.jobs.iter().any(|job| job.has("-aux-triple"));
        let (mut result, mut missing) = (ExitStatus::default(), Vec::new());
        for job in self.jobs {
            // After a failure, the driver still compiles the other files, unless that would repeat the same errors.
            if self.runner.is_interrupted() || is_offloading && !result.success() {
                break;
            }
            if missing.iter().any(|file| job.has(file)) {
                missing.extend(job.output());
                continue;
            }
            let status = self.run_job(job);
            if !status.as_ref().is_ok_and(ExitStatus::success) {
                missing.extend(job.output());
                // An older output would pass for the result.
                let _ = job
                    .output()
                    .filter(|path| path.symlink_metadata().is_ok_and(|file| file.is_file()))
                    .map(fs::remove_file);
            }
            let status = status?;
            self.explain(job, status);
            result = if result.success() { status } else { result };
        }
        Ok(result)
    }

    fn run_job(&self, job: &Job) -> Result<ExitStatus, Failure> {
        if self.is_verbose {
            let words: Vec<_> = job.0.iter().map(|word| word.to_string_lossy()).collect();
            let line = shlex::try_join(words.iter().map(AsRef::as_ref)).unwrap_or_default();
            repeat(format!(" {line}\n").as_bytes());
        }
        match self.shim {
            Some(shim) if detour::translator(job).is_some() => detour::run(job, shim, self.runner),
            _ if back_end::is_used(job) => self.compile_and_convert(job),
            _ => self.compile(job),
        }
    }

    fn compile(&self, job: &Job) -> Result<ExitStatus, Failure> {
        let (loses_variables, settings) = (stages::loses_variables(job), &self.choices.settings);
        if loses_variables && stages::runs_optimizer(job) {
            return stages::compile(job, self.runner, settings);
        }
        let status = self.runner.run(job)?;
        // With `-save-temps`, the driver has made the two stages itself.
        if let (true, Some(output), Some(source)) = (loses_variables && status.success(), job.output(), job.source())
            && self.jobs.iter().any(|other| other.source() == Some(output))
        {
            stages::edit(output, source, bitcode::prepare, settings)?;
        }
        Ok(status)
    }

    fn compile_and_convert(&self, job: &Job) -> Result<ExitStatus, Failure> {
        let (optimized, standard) = (self.runner.path("optimized.bc"), Path::new("-"));
        let status = self.compile(&job.clone().writing(BITCODE, &optimized))?;
        if !status.success() {
            return Ok(status);
        }
        let (source, output) = (job.source().unwrap_or(standard), job.output().unwrap_or(standard));
        match shim::convert(source, files::read(&optimized)?, output, back_end::options(job), self.choices)? {
            Outcome::Converted => Ok(status),
            Outcome::Refused(refusal) => {
                self.choices.allow_handing_on(refusal, "the compiler's own back end")?;
                self.runner.run(&stages::on_bitcode(job, &optimized).with([NO_PASSES]))
            }
        }
    }

    /// The compiler proper says why it fails. For other tools, the driver would name the one that did.
    fn explain(&self, job: &Job, status: ExitStatus) {
        let has_spoken = job.is_compiler() && status.code().is_some();
        if !status.success() && !has_spoken && !self.runner.is_interrupted() {
            Failure::in_file(job.program(), format!("this step of the build ended with {status}")).report();
        }
    }
}
