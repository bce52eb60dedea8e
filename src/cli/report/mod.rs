//! `disan report`

mod json;
mod text;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use disan::inkwell::context::Context;
use disan::inkwell::module::Module;
use disan::report::{Filter, Report};
use disan::unpack::{self, Image, Part};
use disan::{DebugSet, Error, Options, diagnostics};

use super::files;
use super::inputs::{Content, Inputs};
use super::messages::{Failure, name_of};
use super::settings::debug_set;

#[derive(clap::Args)]
pub struct Arguments {
    /// Objects, archives, LLVM bitcode or text, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    inputs: Vec<PathBuf>,
    /// The instruction set for debug info [default: nonsemantic-200 for icpx's objects, otherwise opencl-100]
    #[arg(long, value_name = "SET", value_parser = debug_set())]
    debug_set: Option<DebugSet>,
    /// Report what happens if no instructions may be added to compute variables
    #[arg(long, overrides_with = "pin")]
    no_compute: bool,
    /// Report what happens if the stores to variables' homes are volatile
    #[arg(long, overrides_with = "no_compute")]
    pin: bool,
    /// Only the functions whose demangled name contains this text
    #[arg(long, value_name = "TEXT")]
    function: Option<String>,
    /// Only the variables with this name, with each of their expressions before and after
    #[arg(long, value_name = "NAME")]
    variable: Option<String>,
    /// Only what is in your own source, and not in libraries' headers
    #[arg(long)]
    own: bool,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

/// The report on one module.
struct Named {
    name: String,
    report: Report,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let filter =
        Filter { function: arguments.function.clone(), variable: arguments.variable.clone(), own: arguments.own };
    let mut reporter = Reporter { arguments, filter: &filter, modules: Vec::new(), spirv: None };
    let mut inputs = Inputs::new(&arguments.inputs);
    while let Some((path, content)) = inputs.next_file() {
        reporter.add_file(&path, content, &mut inputs).unwrap_or_else(|failure| inputs.fail(failure));
    }
    let (first, Reporter { mut modules, spirv, .. }) = (&arguments.inputs[0], reporter);
    let about_inputs = |message: String| match arguments.inputs.len() {
        1 => Failure::in_file(first, message),
        _ => Failure::general(message),
    };
    match spirv {
        Some(file) if modules.is_empty() => return Err(translated_already(&file)),
        Some(file) => diagnostics::print(&translated_already(&file).as_note()),
        None if modules.is_empty() && inputs.has_failed => return Ok(ExitCode::FAILURE),
        None if modules.is_empty() => return Err(about_inputs("there is no device code for SPIR-V".into())),
        None => {}
    }
    modules.retain(|module| !filter.has_names() || !module.report.functions.is_empty());
    if modules.is_empty() {
        return Err(about_inputs(no_match(&filter)));
    }
    files::write(Path::new("-"), |output| match arguments.json {
        true => json::write(output, &name_of(first), &modules),
        false => text::write(output, &modules),
    })?;
    Ok(if inputs.has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn no_match(Filter { function, variable, own }: &Filter) -> String {
    let named = variable.as_ref().map(|name| format!(" '{name}'")).unwrap_or_default();
    let within =
        function.as_ref().map(|part| format!(" in a function whose name contains '{part}'")).unwrap_or_default();
    format!("there is no variable{named}{within}{}", if *own { " in your own source" } else { "" })
}

fn translated_already(file: &str) -> Failure {
    Failure::in_file(file.as_ref(), "its device code is SPIR-V already, and a report needs the code before that".into())
        .with_note(
            "report on objects that are compiled without `-fsycl-device-obj=spirv`, or for HIP with `-fgpu-rdc`".into(),
        )
        .with_note("or build with DISAN_FLAGS=--all-losses, which prints every loss".into())
}

struct Reporter<'a> {
    arguments: &'a Arguments,
    filter: &'a Filter,
    modules: Vec<Named>,
    /// The first file whose device code is translated already.
    spirv: Option<String>,
}

impl Reporter<'_> {
    fn add_file(&mut self, path: &Path, mut content: impl Content, inputs: &mut Inputs) -> Result<(), Failure> {
        let unreadable = |error| Failure::io(path, "read", &error);
        if unpack::is_packed(&mut content).map_err(unreadable)? {
            inputs.unpack(path, content, |part| self.add_part(part));
            return Ok(());
        }
        let mut bytes = Vec::new();
        content.read_to_end(&mut bytes).map_err(unreadable)?;
        let (set, context) = (self.arguments.debug_set.unwrap_or_default(), Context::create());
        let module =
            files::parse(path, || disan::load(&context, bytes)).map_err(|error| Failure::load(path, &error))?;
        let outcome = self.add(name_of(path), &module, Some(set)).map_err(|error| Failure::conversion(path, &error));
        if inputs.is_at_end() {
            // Freeing would take a third as long as loading.
            std::mem::forget(module);
            std::mem::forget(context);
        }
        outcome
    }

    fn add_part(&mut self, part: Part<'_>) -> Result<(), Failure> {
        match part {
            Part::Llvm(image) => return self.add_image(image),
            Part::Spirv(image) => _ = self.spirv.get_or_insert_with(|| image.file.into()),
            _ => {}
        }
        Ok(())
    }

    fn add_image(&mut self, image: Image<'_>) -> Result<(), Failure> {
        let name = if image.number == Some(1) { image.file.into() } else { image.name() };
        let (path, context) = (Path::new(&name), Context::create());
        let module = files::parse(path, || disan::load(&context, image.bytes.into()))
            .map_err(|error| Failure::load(path, &error))?;
        match self.add(name.clone(), &module, self.arguments.debug_set) {
            // The same file may have code for the host, or for other devices.
            Err(Error::Target { .. }) => Ok(()),
            outcome => outcome.map_err(|error| Failure::conversion(path, &error)),
        }
    }

    fn add(&mut self, name: String, module: &Module<'_>, debug_set: Option<DebugSet>) -> Result<(), Error> {
        let mut options = Options::default();
        (options.debug_set, options.compute, options.pin) = (debug_set, !self.arguments.no_compute, self.arguments.pin);
        self.modules.push(Named { name, report: disan::report(module, &options, self.filter)? });
        Ok(())
    }
}
