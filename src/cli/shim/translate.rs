//! What disan does when a compiler runs it under the name of llvm-spirv.

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use disan::diagnostics::{self, Level};
use disan::{LoadError, Options, Profile, bitcode};

use super::choices::Choices;
use super::flags::{CommandLine, FlagError};
use super::hand_on::{Request, hand_on, pass_untouched};
use super::{NAME, STOCK, VIA, translator};
use crate::cli::messages::{Failure, name_of};
use crate::cli::settings::Audience;
use crate::cli::system::crash;
use crate::cli::{files, response_files, sanitize};

const HELP: &str = "\
This is disan, standing in for llvm-spirv. It translates LLVM bitcode to SPIR-V.

Usage: llvm-spirv [FLAGS] [INPUT] [-o OUTPUT]

  --spirv-max-version=1.0 to 1.6
  --spirv-ext=+NAME,-NAME,+all,-all
  --spirv-debug-info-version=ocl-100, nonsemantic-shader-100, nonsemantic-shader-200 or legacy
  --spirv-allow-unknown-intrinsics[=PREFIX,...]
  --spirv-fp-contract=on, off or fast
  --spirv-preserve-auxdata

What disan cannot do is handed on to the toolchain's own llvm-spirv, with a warning.
DISAN_FLAGS adds flags of `disan shim`, such as --quiet. With DISAN_VERBOSE=1, each run says that it ran.
";

/// With this in front of its arguments, the shim starts again after a crash.
const AFTER_CRASH: &str = "--disan-has-crashed";

pub fn run(folder: &Path) -> Result<ExitCode, Failure> {
    let mut arguments = std::env::args_os().skip(1).peekable();
    let has_crashed = arguments.next_if(|first| first == AFTER_CRASH).is_some();
    let mut arguments: Vec<OsString> = arguments.collect();
    let choices = Choices::of_shim(folder);
    arguments.extend(choices.iter().flat_map(Choices::translator_flags));
    let via = std::fs::read_link(folder.join(VIA)).ok();
    let words = response_files::expand(arguments.clone()).map_err(|error| Failure::usage(error.to_string()))?;
    let stock = std::fs::read_link(folder.join(STOCK)).ok();
    let unread = Request { arguments: &arguments, stock: stock.as_deref(), module: None, may_sanitize: true };
    let line = match CommandLine::parse(words) {
        Ok(line) => line,
        // The other may be the value of a flag that disan does not know.
        Err(error @ FlagError::Inputs(..)) => return hand_on(&unread, usage(error), &choices?),
        Err(error) => return Err(usage(error)),
    };
    let print = |text: &str| {
        files::write(Path::new("-"), |output| output.write_all(text.as_bytes())).map(|()| ExitCode::SUCCESS)
    };
    match (line.other_job(), via.as_ref().or(stock.as_ref())) {
        (Some(_), Some(translator)) => return pass_untouched(&unread, translator),
        (Some("version"), None) => {
            return print(&format!("disan {}\n  LLVM version {}\n", env!("CARGO_PKG_VERSION"), disan::LLVM_VERSION));
        }
        (Some(job), None) if job.starts_with('h') => return print(HELP),
        _ => {}
    }
    let (mut choices, input) = (choices?, line.input());
    choices.settings.audience = Audience::OfTranslator(input.into());
    if let Some(via) = via {
        announce(input, "sanitizes this module for llvm-spirv");
        let profile = Profile::Spirv(line.debug_set().map_err(usage)?);
        let sanitized = || sanitize::sanitize(input, Some(profile), &choices.settings).map(disan::to_bitcode);
        return translator::feed(&via, &line.with_standard_input(), sanitized);
    }
    let options = match line.options() {
        Err(error) if line.other_job().is_some() => return hand_on(&unread, usage(error), &choices),
        _ if has_crashed => {
            let (bytes, problem) = (files::read(input)?, "disan crashed on this module".into());
            return hand_on(
                &Request { module: Some((&line, &bytes)), may_sanitize: false, ..unread },
                Failure::in_file(input, problem),
                &choices,
            );
        }
        options => options,
    };
    if files::is_regular(input) {
        crash::continue_as([folder.join(NAME).into(), AFTER_CRASH.into()].into_iter().chain(arguments.clone()));
    }
    convert_or_hand_on(unread, &line, options, &choices)
}

fn convert_or_hand_on(
    request: Request<'_>,
    line: &CommandLine,
    options: Result<Options, FlagError>,
    choices: &Choices,
) -> Result<ExitCode, Failure> {
    let input = line.input();
    let bytes = files::read(input)?;
    if let Some(stock) = request.stock.filter(|_| bitcode::has_debug_info(&bytes) == Ok(false)) {
        return pass_untouched(&Request { module: Some((line, &bytes)), ..request }, stock);
    }
    let kept = (!files::is_regular(input)).then(|| bytes.clone());
    let refusal = match options {
        Ok(options) => {
            if line.asks_for_legacy_set() {
                choices.settings.note(
                    input,
                    "`legacy` debug info is written as OpenCL.DebugInfo.100, the valid name of the same instructions",
                );
            }
            match convert(input, bytes, &line.output(), options, choices)? {
                Outcome::Converted => return Ok(ExitCode::SUCCESS),
                Outcome::Refused(refusal) => refusal,
            }
        }
        Err(error) => usage(error),
    };
    let bytes = kept.map_or_else(|| files::read(input), Ok)?;
    hand_on(&Request { module: Some((line, &bytes)), ..request }, refusal, choices)
}

pub enum Outcome {
    Converted,
    /// Another translator may do better.
    Refused(Failure),
}

/// Converts a module that a compiler has made.
pub fn convert(
    input: &Path,
    bytes: Vec<u8>,
    output: &Path,
    mut options: Options,
    Choices { ignore, debug_set, settings, .. }: &Choices,
) -> Result<Outcome, Failure> {
    announce(input, "converts this module");
    settings.apply_to(&mut options);
    options.debug_set = debug_set.or(options.debug_set);
    options.ignored.clone_from(ignore);
    let module = match files::parse_input(input, bytes) {
        Ok(module) => module,
        // What looks like damage may be the addition of a vendor's fork.
        Err(error @ (LoadError::Newer(_) | LoadError::Bitcode(_))) => {
            return Ok(Outcome::Refused(Failure::load(input, &error)));
        }
        Err(error) => return Err(Failure::load(input, &error)),
    };
    let conversion = match module.convert(&options) {
        Ok(conversion) => conversion,
        Err(error) => return Ok(Outcome::Refused(Failure::in_build(input, &error))),
    };
    settings.warn(input, &conversion.warnings)?;
    files::write_sized(output, conversion.spirv.byte_count(), |file| conversion.spirv.write_to(file))?;
    Ok(Outcome::Converted)
}

fn announce(input: &Path, job: &str) {
    if std::env::var_os("DISAN_VERBOSE").is_some_and(|value| !value.is_empty() && value != "0") {
        let message = format!("disan {} {job}", env!("CARGO_PKG_VERSION"));
        diagnostics::print(&diagnostics::line(&name_of(input), Level::Note, &message));
    }
}

fn usage(error: FlagError) -> Failure {
    Failure::usage(error.to_string())
}
