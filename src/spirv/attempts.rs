//! Runs the generator with as much debug info as the limit on ids leaves room for.

use rustc_hash::FxHashSet;

use super::debug::{Detail, Emitter, has_debug_info};
use crate::Options;
use crate::findings::Cause;
use crate::llvm::{Instruction, Module};
use crate::sanitize::{Catalog, Dialect};
use crate::spirv::lower::lower;
use crate::spirv::writer::Writer;
use crate::spirv::{Refusal, Result, Words};
use crate::survey::Survey;

/// Converts a valid module. `debug_info` is what the sanitizer has decided, and the instructions that it has added.
///
/// The result has all of the debug info if there are ids enough. Otherwise it has the lines, or none, and says so.
pub fn generate<'m>(
    module: Module<'m>,
    survey: &Survey<'m>,
    options: &Options,
    debug_info: Option<(&Catalog<'m>, &[Instruction<'m>])>,
) -> Result<(Words, Option<Cause>)> {
    let Some((catalog, added)) = debug_info.filter(|_| has_debug_info(module)) else {
        return Ok((attempt(module, survey, options, None, Detail::None, FxHashSet::default())?, None));
    };
    let mut outcome = attempt(module, survey, options, Some(catalog), Detail::Variables, FxHashSet::default());
    let mut shortfall = None;
    for detail in [Detail::Lines, Detail::None] {
        if matches!(outcome, Err(Refusal::TooManyIds)) {
            shortfall = Some(Cause::TooManyIds { keeps_lines: detail == Detail::Lines });
            outcome = attempt(module, survey, options, Some(catalog), detail, added.iter().copied().collect());
        }
    }
    Ok((outcome?, shortfall))
}

fn attempt<'m>(
    module: Module<'m>,
    survey: &Survey<'m>,
    options: &Options,
    catalog: Option<&Catalog<'m>>,
    detail: Detail,
    skipped: FxHashSet<Instruction<'m>>,
) -> Result<Words> {
    let debug = options.debug_set.map(Dialect::of).zip(catalog).filter(|_| detail != Detail::None);
    let mut writer = Writer::new(options, debug.is_some_and(|(dialect, _)| dialect.is_non_semantic));
    let debug = debug.map(|(dialect, catalog)| Emitter::new(dialect, catalog, detail, &mut writer));
    lower(module, survey, writer, debug, &skipped)
}
