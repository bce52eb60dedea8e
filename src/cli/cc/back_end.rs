//! Takes the place of the SPIR-V back end that clang has since version 20.

use std::path::Path;

use disan::Options;

use super::job::{ASSEMBLY, Job, OBJECT};

const TRANSLATE_TO_ASSEMBLY: &str = "--spirv-tools-dis";

/// Whether the job writes SPIR-V by itself.
pub fn is_used(job: &Job) -> bool {
    job.debugs_device_code() && job.product() == Some(OBJECT)
}

/// With `-save-temps` the back end or the translator writes assembly, for another job to assemble. This makes one job
/// of the two.
pub fn join_assemblers(jobs: &mut Vec<Job>) {
    jobs.dedup_by(|assembler, writer| {
        let is_compiler = writer.debugs_device_code() && writer.product() == Some(ASSEMBLY);
        let is_pair = (is_compiler || writer.has(TRANSLATE_TO_ASSEMBLY))
            && (assembler.is("spirv-as") || assembler.has("-to-binary"))
            && writer.output().is_some_and(|assembly| assembler.has(assembly));
        if is_pair {
            *writer = writer.clone().writing(OBJECT, assembler.output().unwrap_or(Path::new("-")));
            writer.0.retain(|word| word != TRANSLATE_TO_ASSEMBLY);
        }
        is_pair
    });
}

/// What the job asks of the back end.
pub fn options(job: &Job) -> Options {
    let mut options = Options::default();
    options.max_version = job.spir_architecture().and_then(|name| name.rsplit_once('v')?.1.parse().ok());
    let lists: Vec<_> = job.joined("--spirv-ext=").chain(job.joined("-spirv-ext=")).collect();
    // The back end writes `all` where llvm-spirv writes `+all`.
    let items = lists.iter().flat_map(|list| list.split(',')).map(|item| if item == "all" { "+all" } else { item });
    options.extensions = items.collect::<Vec<_>>().join(",").parse().unwrap_or_default();
    options
}
