//! Runs a compile of device code in two stages, and prepares its debug info between them.
//!
//! The first stage is the front end alone. The second is the same command on the prepared bitcode, so the compiler's
//! own optimizer does the optimizing.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::ExitStatus;

use disan::bitcode::{self, FIRST_LOSING_LLVM};

use super::job::{BITCODE, DEBUG_INFO, Job, NO_PASSES, starts_with};
use super::runner::{Runner, repeat};
use crate::cli::files;
use crate::cli::messages::Failure;
use crate::cli::settings::Settings;

pub const CODE: &str = "not-prepared";

/// What only the first stage may do: flags with a separate value, flags without, and the starts of others.
const FIRST_ONLY_PAIRS: [&str; 13] = [
    "-dependency-file",
    "-dependency-dot",
    "-MT",
    "-header-include-file",
    "-serialize-diagnostic-file",
    "-D",
    "-U",
    "-include",
    "-include-pch",
    "-imacros",
    "-add-plugin",
    "-mlink-bitcode-file",
    "-mlink-builtin-bitcode",
];
const FIRST_ONLY: [&str; 4] = ["-v", "-H", "-MP", "-sys-header-deps"];
const FIRST_ONLY_STARTS: [&str; 3] = ["-fsycl-int-header=", "-fsycl-int-footer=", "-ftime-trace"];

/// The remedy where the compiler's bitcode cannot be prepared.
const WITHOUT_OPTIMIZER: &str = "building with -O0 would keep them";

/// Whether the job's optimizer drops variables that preparing would keep.
pub fn loses_variables(job: &Job) -> bool {
    optimizes_variables(job) && old_llvm(job).is_none()
}

pub fn mention_old_compiler(job: &Job, settings: &Settings) {
    if let (true, Some(llvm), Some(source)) = (optimizes_variables(job), old_llvm(job), job.source()) {
        let message = format!(
            "disan only translates for clang {llvm}; from clang {FIRST_LOSING_LLVM} on, it also prepares the debug \
             info for the optimizer [{CODE}]"
        );
        settings.note(source, &message);
    }
}

/// The compiler's version of LLVM, if that is too old for preparing.
fn old_llvm(job: &Job) -> Option<u32> {
    let version = Path::new(job.value("-resource-dir")?).file_name()?.to_str()?;
    disan::llvm_major(version).filter(|&llvm| llvm < FIRST_LOSING_LLVM)
}

/// Whether the job turns source into optimized device code with variables.
fn optimizes_variables(job: &Job) -> bool {
    let is_kernel_language = job.has("-fsycl-is-device")
        || job.value("-x").is_some_and(|language| starts_with(language, "cl") || starts_with(language, "hip"));
    job.debugs_device_code()
        && is_kernel_language
        && job.value("-x").is_some_and(|language| language != "ir")
        && job.joined(DEBUG_INFO).last().is_some_and(|kind| !kind.starts_with("line-"))
        && job.joined("-O").last().is_some_and(|level| level != "0")
}

pub fn runs_optimizer(job: &Job) -> bool {
    ![NO_PASSES, "-disable-llvm-optzns", "-fno-sycl-early-optimizations"].iter().any(|flag| job.has(flag))
}

pub fn compile(job: &Job, runner: &Runner<'_>, settings: &Settings) -> Result<ExitStatus, Failure> {
    let (raw, source) = (runner.path("prepared.bc"), job.source().unwrap_or(Path::new("-")));
    let first = job.clone().writing(BITCODE, &raw).with([NO_PASSES, "-emit-llvm-uselists"]);
    let (status, messages) = runner.run_quietly(&first)?;
    if !status.success() {
        repeat(&messages);
        return Ok(status);
    }
    let is_linked = needs_source(job);
    let change = |bytes: &[u8]| match bitcode::prepare(bytes) {
        Ok(prepared) if is_linked => bitcode::before_linking(&prepared),
        prepared => prepared,
    };
    if !edit(&raw, source, change, settings)? && is_linked {
        return runner.run(job);
    }
    let second = if is_linked { linking(job, &raw, source) } else { on_bitcode(job, &raw) };
    let (status, later_messages) = runner.run_quietly(&second)?;
    if let Some(output) = job.output().filter(|output| files::is_regular(output))
        && status.success()
        && is_linked
        && job.product() == Some(BITCODE)
    {
        edit(output, source, bitcode::after_linking, settings)?;
    }
    if status.success() && later_messages.is_empty() || !files::is_regular(source) || runner.is_interrupted() {
        repeat(&[messages, later_messages].concat());
        return Ok(status);
    }
    // The second stage cannot point into the source. Only the plain job says the right things, and says them once.
    if status.success() {
        return runner.run(&job.clone().with_value("-o", &raw));
    }
    let status = runner.run(job)?;
    if status.success() {
        warn(source, "the compiler does not take the prepared bitcode", WITHOUT_OPTIMIZER, settings)?;
    }
    Ok(status)
}

/// Edits a file of bitcode, or leaves it as it is with a warning. Says which it did.
pub fn edit(
    path: &Path,
    source: &Path,
    change: impl FnOnce(&[u8]) -> Result<Vec<u8>, bitcode::BitcodeError>,
    settings: &Settings,
) -> Result<bool, Failure> {
    match change(&files::read(path)?) {
        Ok(bytes) => fs::write(path, bytes).map(|()| true).map_err(|error| Failure::io(path, "write", &error)),
        Err(error) => warn(
            source,
            &format!("disan does not understand the compiler's bitcode: {error}"),
            WITHOUT_OPTIMIZER,
            settings,
        )
        .map(|()| false),
    }
}

pub fn warn(source: &Path, problem: &str, remedy: &str, settings: &Settings) -> Result<(), Failure> {
    let outcome = "it is optimized as it is, which loses the variables that are structs";
    settings.warn_only(&Failure::in_file(source, problem.into()).with_note(remedy.into()), outcome, CODE)
}

/// The job with bitcode in place of its source.
pub fn on_bitcode(job: &Job, bitcode: &Path) -> Job {
    second_stage(job).with_value("-x", "ir").with_source(bitcode)
}

/// Intel's compiler runs its passes for SYCL only on a source file. Without them, kernels lose their aspects.
fn needs_source(job: &Job) -> bool {
    job.has("-fsycl-is-device") && (job.has("-sycl-opt") || job.joined(FIRST_ONLY_STARTS[0]).next().is_some())
}

/// The second stage as a compile of an empty source, into which the bitcode is linked.
fn linking(job: &Job, bitcode: &Path, source: &Path) -> Job {
    const EMPTY: &str = "/dev/null";
    let mut second = second_stage(job).with(["-mlink-bitcode-file".as_ref(), bitcode.as_os_str()]);
    // It would add an empty unit.
    second.0.retain(|word| !starts_with(word, DEBUG_INFO));
    // The module is named after the source, so that keeps its name if the flag's syntax allows.
    if files::is_regular(source) && !source.to_string_lossy().contains(';') {
        second.with([
            OsString::from("-remap-file"),
            [source.as_os_str(), ";".as_ref(), EMPTY.as_ref()].into_iter().collect(),
        ])
    } else {
        second.with_source(Path::new(EMPTY))
    }
}

fn second_stage(job: &Job) -> Job {
    let (mut words, mut kept) = (job.0.iter().cloned(), Vec::new());
    while let Some(word) = words.next() {
        if FIRST_ONLY_PAIRS.iter().any(|flag| word == *flag) {
            words.next();
        } else if !FIRST_ONLY.iter().any(|flag| word == *flag)
            && !FIRST_ONLY_STARTS.iter().any(|start| starts_with(&word, start))
        {
            kept.push(word);
        }
    }
    // The tag has kept assignment tracking off, and no llvm-spirv knows its records.
    let no_tracking = "-fexperimental-assignment-tracking=disabled";
    Job(kept).with([no_tracking, "-Wno-unknown-warning-option", "-Wno-empty-translation-unit"])
}
