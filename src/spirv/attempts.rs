//! Runs the generator with as much debug info as the limit on ids leaves room for.

use super::debug::{Emitter, has_debug_info};
use crate::Options;
use crate::findings::Cause;
use crate::llvm::Module;
use crate::sanitize::{Catalog, Dialect, Locator};
use crate::spirv::lower::lower;
use crate::spirv::writer::Writer;
use crate::spirv::{Refusal, Result, Words};
use crate::survey::Survey;

/// Converts a valid module. `debug_info` is what the sanitizer has decided, and what gives each function its records.
///
/// The result has all of the debug info if there are ids enough. Otherwise it has the lines, or none, and says so.
pub fn generate<'m>(
    module: Module<'m>,
    survey: &Survey<'m>,
    options: &Options,
    debug_info: Option<(&Catalog<'m>, Locator<'_, 'm>)>,
) -> Result<(Words, Option<Cause>)> {
    let attempt = |catalog: Option<&Catalog<'m>>, locator: Option<&mut Locator<'_, 'm>>| {
        let debug = options.debug_set.map(Dialect::of).zip(catalog);
        let mut writer = Writer::new(options, debug.is_some_and(|(dialect, _)| dialect.is_non_semantic));
        let debug = debug.map(|(dialect, catalog)| Emitter::new(dialect, catalog, &mut writer));
        lower(module, survey, writer, debug, locator)
    };
    let Some((catalog, mut locator)) = debug_info.filter(|_| has_debug_info(module)) else {
        return Ok((attempt(None, None)?, None));
    };
    match attempt(Some(catalog), Some(&mut locator)) {
        Err(Refusal::TooManyIds) => {}
        outcome => return Ok((outcome?, None)),
    }
    // The bare code goes first, so that a module that can never fit is refused soonest.
    drop(locator);
    let bare = attempt(None, None)?;
    match attempt(Some(catalog), None) {
        Err(Refusal::TooManyIds) => Ok((bare, Some(Cause::TooManyIds { keeps_lines: false }))),
        outcome => Ok((outcome?, Some(Cause::TooManyIds { keeps_lines: true }))),
    }
}
