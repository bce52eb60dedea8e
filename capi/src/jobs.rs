//! What the two calls do, from bytes to bytes.
#![deny(unsafe_code)]

use std::ffi::OsString;

use disan::inkwell::context::Context;

use crate::options;
use crate::outcome::{Outcome, Output};

pub fn convert(module: Vec<u8>, words: Vec<OsString>) -> Outcome {
    let options = options::for_conversion(words)?;
    let conversion = {
        let context = Context::create();
        disan::Input::read(&context, module)?.convert(&options)?
    };
    Ok((Output::Spirv(conversion.spirv.to_words()), conversion.warnings))
}

pub fn sanitize(module: Vec<u8>, words: Vec<OsString>) -> Outcome {
    let options = options::for_pre_pass(words)?;
    let context = Context::create();
    let module = disan::load(&context, module)?;
    let warnings = disan::sanitize(&module, &options)?;
    Ok((Output::Bitcode(disan::to_bitcode(&module)), warnings))
}
