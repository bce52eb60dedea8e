//! Gives a module that disan cannot convert to the toolchain's own llvm-spirv.

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use disan::inkwell::context::Context;
use disan::{Profile, bitcode};

use super::choices::Choices;
use super::flags::CommandLine;
use super::translator::{self, Translator};
use crate::cli::messages::Failure;
use crate::cli::{files, programs};

/// What the compiler asked of its translator.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub arguments: &'a [OsString],
    /// The translator that it would have run, if that is known.
    pub stock: Option<&'a Path>,
    /// The arguments and the input's content, unless the request is one that disan cannot follow.
    pub module: Option<(&'a CommandLine, &'a [u8])>,
    /// Not after a crash, which the pre-pass might repeat.
    pub may_sanitize: bool,
}

/// `refusal` is why disan does not do the job itself, and is the result if no other translator may.
pub fn hand_on(request: &Request<'_>, refusal: Failure, choices: &Choices) -> Result<ExitCode, Failure> {
    let llvm = request.module.and_then(|(_, bytes)| disan::llvm_major(&bitcode::llvm_version(bytes)?));
    let Some(translator) = Translator::find(request.stock, llvm) else {
        let which = llvm.map_or_else(String::new, |llvm| format!(" for LLVM {llvm} or later"));
        return Err(refusal.with_note(format!(
            "disan would hand this on to a real llvm-spirv{which}, and finds none beside the compiler or on the PATH; \
             {} can name one",
            translator::CHOSEN
        )));
    };
    choices.allow_handing_on(refusal, &translator.path.to_string_lossy())?;

    match request.module {
        Some((line, bytes))
            if request.may_sanitize
                && translator.reads_ours()
                && let Some(module) = sanitized(line, bytes, choices)? =>
        {
            translator::feed(&translator.path, &line.with_standard_input(), || Ok(module))
        }
        _ => pass_untouched(request, &translator.path),
    }
}

pub fn pass_untouched(request: &Request<'_>, translator: &Path) -> Result<ExitCode, Failure> {
    match request.module {
        Some((line, bytes)) if !files::is_regular(line.input()) => {
            translator::feed(translator, &line.with_standard_input(), || Ok(bytes.to_vec()))
        }
        _ => Err(programs::replace_with(translator::command(translator).args(request.arguments))),
    }
}

/// The module after the pre-pass, if that takes it. It is loaded afresh, since the converter has changed its own copy.
fn sanitized(line: &CommandLine, bytes: &[u8], choices: &Choices) -> Result<Option<Vec<u8>>, Failure> {
    let context = Context::create();
    let (Ok(set), Ok(module)) = (line.debug_set(), disan::load(&context, bytes.to_vec())) else { return Ok(None) };
    let settings = &choices.settings;
    let options = settings.sanitize_options(Some(Profile::Spirv(set)));
    let Ok(warnings) = disan::sanitize(&module, &options) else { return Ok(None) };
    settings.warn(line.input(), &warnings)?;
    Ok(Some(disan::to_bitcode(&module)))
}
