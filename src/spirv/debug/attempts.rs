//! Runs the generator with as much debug info as the limit on ids leaves room for.

use rustc_hash::FxHashSet;

use super::Emitter;
use crate::Options;
use crate::findings::Cause;
use crate::llvm::{Instruction, Module};
use crate::sanitize::Sanitizer;
use crate::spirv::lower::lower;
use crate::spirv::writer::Writer;
use crate::spirv::{Refusal, Result, Words};

/// How much of the debug info goes into the module.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Variables,
    Lines,
    None,
}

/// Converts a valid module. With a sanitizer, which must have run on it, the result has debug info: all of it if there
/// are ids enough, or else the lines, or else none.
pub fn generate<'m>(module: Module<'m>, options: &Options, sanitizer: Option<&mut Sanitizer<'m>>) -> Result<Words> {
    let Some(sanitizer) = sanitizer.filter(|_| super::has_debug_info(module)) else {
        return attempt(module, options, None, Detail::None, FxHashSet::default());
    };
    let mut outcome = attempt(module, options, Some(sanitizer), Detail::Variables, FxHashSet::default());
    for detail in [Detail::Lines, Detail::None] {
        if matches!(outcome, Err(Refusal::TooManyIds)) {
            sanitizer.losses.supersede(Cause::TooManyIds { keeps_lines: detail == Detail::Lines });
            let added = sanitizer.added_instructions().collect();
            outcome = attempt(module, options, Some(sanitizer), detail, added);
        }
    }
    outcome
}

fn attempt<'m>(
    module: Module<'m>,
    options: &Options,
    sanitizer: Option<&mut Sanitizer<'m>>,
    detail: Detail,
    skipped: FxHashSet<Instruction<'m>>,
) -> Result<Words> {
    let debug_set = options.debug_set.zip(sanitizer).filter(|_| detail != Detail::None);
    let mut writer = Writer::new(options, debug_set.as_ref().is_some_and(|(set, _)| set.is_non_semantic()));
    let debug = debug_set.map(|(set, sanitizer)| Emitter {
        detail,
        skipped,
        ..Emitter::new(module, set, sanitizer, &mut writer)
    });
    lower(module, writer, debug)
}
