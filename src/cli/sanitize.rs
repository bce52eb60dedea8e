//! `disan sanitize`

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use disan::Profile;
use disan::inkwell::module::Module;

use super::files;
use super::messages::Failure;
use super::settings::Settings;

#[derive(clap::Args)]
pub struct Arguments {
    /// LLVM bitcode or text, or - for standard input
    input: PathBuf,
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// What will read the result [default: ptx for an nvptx module, otherwise opencl-100]
    #[arg(long = "for", visible_alias = "debug-set", value_name = "PROFILE")]
    #[arg(value_parser = PossibleValuesParser::new(Profile::ALL.map(Profile::name)).try_map(|name| name.parse::<Profile>()))]
    profile: Option<Profile>,
    /// Write LLVM text
    #[arg(short = 'S')]
    text: bool,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let module = sanitize(&arguments.input, arguments.profile, &arguments.settings)?;
    let bytes = if arguments.text { disan::to_text(module) } else { disan::to_bitcode(module) };
    files::write_sized(&arguments.output, bytes.len(), |file| file.write_all(&bytes))
}

pub fn sanitize(
    input: &Path,
    profile: Option<Profile>,
    settings: &Settings,
) -> Result<&'static Module<'static>, Failure> {
    let options = settings.sanitize_options(profile);
    let module = files::load_for_good(input)?;
    let warnings = disan::sanitize(module, &options).map_err(|error| Failure::conversion(input, &error))?;
    settings.warn(input, &warnings).map(|()| module)
}
