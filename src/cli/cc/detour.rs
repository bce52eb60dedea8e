//! Leads the jobs that would run llvm-spirv to a temporary shim.

use std::ffi::OsString;
use std::fs::File;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;

use object::read::elf::{ElfFile64, ProgramHeader};
use object::{Endianness, ReadCache};

use super::job::Job;
use super::runner::Runner;
use crate::cli::messages::Failure;
use crate::cli::shim::{self, Choices, NAME};

/// With `--offload-new-driver`, this program runs all the tools of a link.
const WRAPPER: &str = "clang-linker-wrapper";
/// icpx has this one run a tool on each of a list of modules.
const FOR_EACH: &str = "llvm-foreach";

/// The place among a job's words of the translator that it runs, unless the user has put a shim there.
fn translator_index(job: &Job) -> Option<usize> {
    let index = if job.is(FOR_EACH) { job.0.iter().position(|word| word == "--")? + 1 } else { 0 };
    let program = Job(vec![job.0.get(index)?.clone()]);
    (program.is(NAME) && !shim::is_in_shim(program.program())).then_some(index)
}

pub fn is_wrapper(job: &Job) -> bool {
    job.is(WRAPPER)
}

/// The translator that the job would run.
pub fn translator(job: &Job) -> Option<PathBuf> {
    if is_wrapper(job) {
        return Some(job.program().with_file_name(NAME));
    }
    translator_index(job).map(|index| job.0[index].clone().into())
}

/// Whether the job translates what objects hold, which may have debug info that this command does not ask for.
pub fn translates_objects(job: &Job) -> bool {
    is_wrapper(job) || job.is(FOR_EACH) && translator_index(job).is_some()
}

/// Makes the shim, which hands on to `translator`.
pub fn make_shim(translator: &Path, choices: &Choices, runner: &Runner<'_>) -> Result<PathBuf, Failure> {
    let folder = runner.path("shim");
    shim::make_for_launcher(&folder, translator, choices).map(|()| folder)
}

pub fn run(job: &Job, shim: &Path, runner: &Runner<'_>) -> Result<ExitStatus, Failure> {
    let mut job = job.clone();
    if let Some(index) = translator_index(&job) {
        job.0[index] = shim.join(NAME).into();
        return runner.run(&job);
    }
    // The wrapper looks for each tool beside the process's own program, and then on the PATH. If the dynamic linker
    // is that program, only the PATH counts.
    let path = std::env::var_os("PATH").unwrap_or_default();
    let siblings = job.program().parent().filter(|folder| folder.is_absolute());
    let folders = [shim].into_iter().chain(siblings).map(PathBuf::from).chain(std::env::split_paths(&path));
    let path = std::env::join_paths(folders)
        .map_err(|_| Failure::in_file(job.program(), "its folder, or TMPDIR, has a colon in its name".into()))?;
    job.0.splice(..0, dynamic_linker(job.program()));
    runner.run_with(&job, |command| _ = command.env("PATH", &path))
}

fn dynamic_linker(program: &Path) -> Option<OsString> {
    let file = ReadCache::new(File::open(program).ok()?);
    let elf = ElfFile64::<Endianness, _>::parse(&file).ok()?;
    let name = elf.elf_program_headers().iter().find_map(|header| header.interpreter(elf.endian(), &file).ok()?)?;
    Some(OsString::from_vec(name.into()))
}
