//! The part of `disan check` that is about SPIR-V modules.

use std::path::Path;

use disan::conform::{self, Module, Origin, Violation};
use disan::unpack::Image;

use super::files;
use super::messages::{Failure, printable};

/// Prints each violation in the module, and says whether there was one.
pub fn check(image: Image<'_>) -> Result<bool, Failure> {
    let (violations, name) = (conform::check(&read(image)?), image.name());
    print(violations.iter().map(|Violation { rule, instruction, source, message, .. }| match source {
        Some((file, line)) => format!("{file}:{line}: error: {instruction} of {name}: {message} [{rule}]"),
        None => format!("{name}: error: {instruction}: {message} [{rule}]"),
    }))?;
    Ok(!violations.is_empty())
}

pub fn name_translator(image: Image<'_>) -> Result<(), Failure> {
    print([format!("{}: {}", image.name(), Origin::of(&read(image)?))].into_iter())
}

fn read(image: Image<'_>) -> Result<Module, Failure> {
    Module::read(image.bytes).map_err(|error| Failure::in_file(image.name().as_ref(), error.to_string()))
}

fn print(mut lines: impl Iterator<Item = String>) -> Result<(), Failure> {
    files::write(Path::new("-"), |output| lines.try_for_each(|line| writeln!(output, "{}", printable(&line))))
}
