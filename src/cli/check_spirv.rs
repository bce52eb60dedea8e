//! The part of `disan check` that is about SPIR-V modules.

use std::path::Path;

use disan::conform::{self, Module, Violation};

use super::files;
use super::messages::{Failure, name_of, printable};

/// Prints each violation in the module, and says whether there was one.
pub fn check(path: &Path, bytes: &[u8]) -> Result<bool, Failure> {
    let module = Module::read(bytes).map_err(|error| Failure::in_file(path, error.to_string()))?;
    let violations = conform::check(&module);
    let line = |Violation { rule, instruction, source, message, .. }: &Violation| match source {
        Some((file, line)) => format!("{file}:{line}: error: {instruction} of {}: {message} [{rule}]", name_of(path)),
        None => format!("{}: error: {instruction}: {message} [{rule}]", name_of(path)),
    };
    files::write(Path::new("-"), |output| {
        violations.iter().try_for_each(|violation| writeln!(output, "{}", printable(&line(violation))))
    })?;
    Ok(!violations.is_empty())
}
