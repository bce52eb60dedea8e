//! `disan convert`

use std::path::{Path, PathBuf};

use disan::{DebugSet, Extensions, Options, Version};

use super::files;
use super::messages::Failure;
use super::settings::{Settings, debug_set_or};

#[derive(clap::Args)]
pub struct Arguments {
    /// LLVM bitcode or text, or - for standard input
    input: PathBuf,
    /// The SPIR-V file to write, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The instruction set for debug info
    #[arg(long, value_name = "SET", default_value = DebugSet::default().name(), value_parser = debug_set_or(&["none"]))]
    debug_set: std::option::Option<DebugSet>,
    /// The latest SPIR-V version that the driver reads [default: the lowest that the code needs]
    #[arg(long, value_name = "VERSION")]
    max_version: Option<Version>,
    /// The SPIR-V extensions that the driver reads, as +NAME,-NAME with `all` for every one [default: those that the
    /// code needs]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    extensions: Option<Extensions>,
    /// Drop an attribute or a kind of metadata that disan does not know, and would refuse. May be repeated
    #[arg(long, value_name = "NAME")]
    ignore: Vec<String>,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut options = Options::default();
    options.debug_set = arguments.debug_set;
    options.max_version = arguments.max_version;
    options.extensions = arguments.extensions.clone().unwrap_or_default();
    options.ignored = arguments.ignore.clone();
    convert(&arguments.input, &arguments.output, options, &arguments.settings)
}

pub fn convert(input: &Path, output: &Path, mut options: Options, settings: &Settings) -> Result<(), Failure> {
    settings.apply_to(&mut options);
    let module = files::parse_input(input, files::read(input)?).map_err(|error| Failure::load(input, &error))?;
    let conversion = module.convert(&options).map_err(|error| Failure::conversion(input, &error))?;
    settings.warn(input, &conversion.warnings)?;
    files::write_sized(output, conversion.spirv.byte_count(), |file| conversion.spirv.write_to(file))
}
