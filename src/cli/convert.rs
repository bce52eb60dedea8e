//! `disan convert`

use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use disan::inkwell::context::Context;
use disan::{DebugSet, Options};

use super::files;
use super::messages::{self, Failure};

#[derive(clap::Args)]
pub struct Arguments {
    /// LLVM bitcode or text, or - for standard input
    input: PathBuf,
    /// The SPIR-V file to write, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The instruction set for debug info
    #[arg(long, value_name = "SET", default_value = DebugSet::default().name(), value_parser = debug_set_or_none())]
    debug_set: std::option::Option<DebugSet>,
    /// Add no instructions to compute variables, and show those variables as optimized out
    #[arg(long)]
    no_compute: bool,
}

fn debug_set_or_none() -> impl TypedValueParser<Value = Option<DebugSet>> {
    let names = DebugSet::ALL.map(DebugSet::name).into_iter().chain(["none"]);
    PossibleValuesParser::new(names).map(|name| DebugSet::ALL.into_iter().find(|set| set.name() == name))
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut options = Options::default();
    options.debug_set = arguments.debug_set;
    options.compute = !arguments.no_compute;
    convert(&arguments.input, &arguments.output, &options)
}

pub fn convert(input: &Path, output: &Path, options: &Options) -> Result<(), Failure> {
    // The process ends next, and freeing a large module takes a third as long as loading it.
    let context = ManuallyDrop::new(Context::create());
    let module = ManuallyDrop::new(files::load(&context, input)?);
    let conversion = disan::convert(&module, options).map_err(|error| Failure::conversion(input, &error))?;
    messages::warn(input, &conversion.warnings);
    files::write(output, |file| conversion.spirv.write_to(file))
}
