//! Gives a module that disan cannot convert to the toolchain's own llvm-spirv.

use std::ffi::OsString;
use std::process::ExitCode;

use disan::inkwell::context::Context;
use disan::{Profile, SanitizeOptions, bitcode};

use super::choices::Choices;
use super::flags::CommandLine;
use super::translator::{self, Translator};
use crate::cli::messages::Failure;
use crate::cli::{files, programs};

pub const CODE: &str = "handed-on";

/// What the compiler asked of its translator.
pub struct Request<'a> {
    pub arguments: &'a [OsString],
    /// The arguments and the input's content, unless the request is one that disan cannot follow.
    pub module: Option<(&'a CommandLine, &'a [u8])>,
}

/// `refusal` is why disan does not do the job itself, and is the result if no other translator may.
pub fn hand_on(request: &Request<'_>, refusal: Failure, choices: &Choices) -> Result<ExitCode, Failure> {
    let llvm = request.module.and_then(|(_, bytes)| disan::llvm_major(&bitcode::llvm_version(bytes)?));
    let Some(translator) = Translator::find(llvm) else {
        let which = llvm.map_or_else(String::new, |llvm| format!(" for LLVM {llvm} or later"));
        return Err(refusal.with_note(format!(
            "disan would hand this on to a real llvm-spirv{which}, and finds none beside the compiler or on the PATH; \
             {} can name one",
            translator::CHOSEN
        )));
    };
    let path = translator.path.display();
    if choices.no_hand_on {
        return Err(refusal.with_note(format!("without `--no-hand-on`, disan hands this on to {path}")));
    }
    refusal.warn_only(&format!("{path} takes over"), CODE, &choices.settings)?;

    let untouched = || Err(programs::replace_with(translator::command(&translator.path).args(request.arguments)));
    let Some((line, bytes)) = request.module else { return untouched() };
    let sanitized = if translator.reads_ours() { sanitized(line, bytes, choices)? } else { None };
    match sanitized {
        None if files::is_regular(line.input()) => untouched(),
        _ => translator::feed(&translator.path, &line.with_standard_input(), || {
            Ok(sanitized.unwrap_or_else(|| bytes.to_vec()))
        }),
    }
}

/// The module after the pre-pass, if that takes it. It is loaded afresh, since the converter has changed its own copy.
fn sanitized(line: &CommandLine, bytes: &[u8], choices: &Choices) -> Result<Option<Vec<u8>>, Failure> {
    let context = Context::create();
    let (Ok(set), Ok(module)) = (line.debug_set(), disan::load(&context, bytes.to_vec())) else { return Ok(None) };
    let mut options = SanitizeOptions::default();
    options.profile = Some(Profile::Spirv(set));
    options.compute = !choices.settings.no_compute;
    let Ok(warnings) = disan::sanitize(&module, &options) else { return Ok(None) };
    choices.settings.warn(line.input(), &warnings)?;
    Ok(Some(disan::to_bitcode(&module)))
}
