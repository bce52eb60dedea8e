//! `disan cc`: a launcher that goes in front of a compiler.
//!
//! A compiler's *driver* runs other programs, its *jobs*: the compiler proper, the translator, the linker. The
//! launcher asks it for the list, and runs them itself, so that it can step in before the optimizer and after it.

mod back_end;
mod build;
mod ccache;
mod detour;
mod job;
mod plan;
mod runner;
mod screen;
mod stages;

use std::ffi::OsString;
use std::process::{ExitCode, ExitStatus};

use build::Build;
use job::Job;
use plan::Plan;
use runner::{Runner, repeat};

use super::messages::Failure;
use super::said::Said;
use super::settings::Audience;
use super::shim::Choices;
use super::system::{huge_pages, interrupts};
use super::{programs, response_files};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    choices: Choices,
    /// The compiler, and its arguments
    #[arg(required = true, trailing_var_arg = true, value_name = "COMPILER")]
    command: Vec<OsString>,
}

pub fn run(Arguments { choices, command }: Arguments) -> Result<ExitCode, Failure> {
    launch(&Job(command), &choices.to_text(), true)
}

/// Runs the command line as a compiler's, if ccache has started this process for an earlier disan.
pub fn run_under_ccache() -> Option<Result<ExitCode, Failure>> {
    let (flags, command) = (std::env::var(job::UNDER_CCACHE).ok()?, std::env::args_os().skip(1).collect::<Vec<_>>());
    (!command.is_empty()).then(|| launch(&Job(command), &flags, false))
}

fn launch(command: &Job, flags: &str, may_cache: bool) -> Result<ExitCode, Failure> {
    // The compiler says what is wrong with a response file.
    let words = Job(response_files::expand(command.0.clone()).unwrap_or_else(|_| command.0.clone()));
    if screen::may_make_device_code(&words.0) {
        let mut choices = Choices::with_environment(flags)?;
        huge_pages::allow();
        let outcome = interrupts::as_request_to_stop(|stop| {
            let runner = match Runner::new(stop) {
                Ok(runner) => runner,
                Err(error) => {
                    let failure = Failure::general(format!("cannot make a temporary folder: {}", error.kind()))
                        .with_note("set TMPDIR to a folder that you can write to".into());
                    let outcome = "the compiler runs without disan";
                    return choices.settings.warn_only(&failure, outcome, stages::CODE).map(|()| None);
                }
            };
            choices.settings.audience = Audience::Link(Said::in_folder(runner.folder()));
            if may_cache && ccache::is_used(command) {
                return ccache::run(command, &choices, &runner).map(Some);
            }
            step_in(command, &words, &choices, &runner)
        });
        if let Some(status) = outcome.map_err(|error| Failure::general(error.to_string()))?? {
            return Ok(programs::exit_code(status));
        }
    }
    Err(programs::replace_with(&mut command.command()))
}

/// Gives nothing, and has done nothing, if the command is best left to the compiler.
fn step_in(command: &Job, words: &Job, choices: &Choices, runner: &Runner<'_>) -> Result<Option<ExitStatus>, Failure> {
    let Some(mut plan) = Plan::of(command, words, runner) else { return Ok(None) };
    let any = |is_so: fn(&Job) -> bool| plan.jobs.iter().any(is_so);
    let is_debug_build = any(Job::debugs_device_code);
    // Clang gives `-g` no effect on some targets of HIP, but its user has asked for disan all the same.
    let may_have_debug_info = is_debug_build || words.joined("-g").last().is_some_and(|level| level != "0");
    if !may_have_debug_info && any(|job| job.spir_architecture().is_some()) && !any(detour::translates_objects) {
        return Ok(None);
    }
    plan.jobs.iter().for_each(|job| stages::mention_old_compiler(job, &choices.settings));
    let translator = plan.jobs.iter().find_map(detour::translator);
    let shim = translator.map(|translator| detour::make_shim(&translator, choices, runner)).transpose()?;
    let needs_driver = any(|job| job.0.iter().any(|word| word.as_encoded_bytes().ends_with(DRIVERS_FILE)));
    if needs_driver || !is_debug_build && !any(detour::is_wrapper) {
        if let Some(source) = plan.jobs.iter().find(|job| stages::loses_variables(job)).and_then(Job::source) {
            let remedy = "compile with `-c`, and link in a command of its own";
            stages::warn(
                source,
                "disan prepares such a build only if it compiles and links apart",
                remedy,
                &choices.settings,
            )?;
        }
        return shim.map(|shim| runner.run(&command.clone().with_flags(["-B".as_ref(), shim.as_os_str()]))).transpose();
    }

    let is_verbose = words.has("-v");
    if is_verbose {
        repeat(&plan.remarks.concat());
    } else {
        plan.warnings().for_each(|line| repeat(line));
    }
    if words.joined("-MJ").next().is_some() {
        // The driver writes that file itself, but not when it only prints its jobs.
        runner.run_quietly(&command.clone().with_flags(["-fdriver-only"]))?;
    }
    plan.make_folders(runner.folder()).map_err(|error| Failure::io(runner.folder(), "write", &error))?;
    back_end::join_assemblers(&mut plan.jobs);
    Build { jobs: &plan.jobs, runner, choices, shim: shim.as_deref(), is_verbose }.run().map(Some)
}

/// The ending of an input that the driver writes itself, for a link of HIP with `-fgpu-rdc`.
const DRIVERS_FILE: &[u8] = b".mcin";
