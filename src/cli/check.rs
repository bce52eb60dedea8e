//! `disan check`

use std::path::PathBuf;
use std::process::ExitCode;

use disan::diagnostics::{self, Level};
use disan::hazards::{Checker, Split};
use disan::unpack::Part;

use super::check_spirv;
use super::inputs::Inputs;

#[derive(clap::Args)]
pub struct Arguments {
    /// SPIR-V modules, or the bitcode, objects, archives, libraries and executable of one program
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The -fsycl-device-code-split that the program is linked with
    #[arg(long, value_name = "MODE", default_value = "per_source")]
    split: Split,
    /// Only say which translator wrote each SPIR-V module in the files
    #[arg(long)]
    translators: bool,
}

pub fn run(arguments: &Arguments) -> ExitCode {
    let mut inputs = Inputs::new(&arguments.files);
    if arguments.translators {
        name_translators(&mut inputs)
    } else {
        check(&mut inputs, arguments.split)
    }
    if inputs.has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

fn check(inputs: &mut Inputs, split: Split) {
    let mut checker = Checker::new(split);
    while let Some((path, content)) = inputs.next_file() {
        let checked = checker.add_with(&path, content, |image| match check_spirv::check(image) {
            Ok(has_violations) => inputs.has_failed |= has_violations,
            Err(failure) => inputs.fail(failure),
        });
        inputs.print(&checked.messages);
        inputs.add_members(checked.members);
    }
    inputs.print(&checker.finish());
}

fn name_translators(inputs: &mut Inputs) {
    let (mut has_spirv, mut has_bitcode) = (false, false);
    while let Some((path, content)) = inputs.next_file() {
        inputs.unpack(&path, content, |part| {
            let Part::Spirv(image) = part else {
                has_bitcode = true;
                return Ok(());
            };
            has_spirv = true;
            check_spirv::name_translator(image)
        });
    }
    if !has_spirv && !inputs.has_failed {
        let reason = if has_bitcode { ": the device code is still LLVM IR, which the link translates" } else { "" };
        diagnostics::print(&diagnostics::line("disan", Level::Note, &format!("found no SPIR-V{reason}")));
    }
}
