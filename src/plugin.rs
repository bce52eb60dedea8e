//! The pre-pass as a pass of `opt` and clang.

use inkwell::module::Module;

use crate::diagnostics::{self, Level};
use crate::{Error, SanitizeOptions};

/// Clang has no way to give a pass parameters, so they can come from here too.
const VARIABLE: &str = "DISAN_PASS";

/// Gives whether it succeeded. `parameters` are separated by semicolons.
pub fn run(module: &Module<'_>, parameters: &str) -> bool {
    let name = module.get_name().to_string_lossy().into_owned();
    let fail = |message: &str| {
        diagnostics::print(&diagnostics::line(&name, Level::Error, message));
        false
    };
    let (mut options, mut is_quiet, mut denies_warnings) = (SanitizeOptions::default(), false, false);
    for parameter in std::env::var(VARIABLE).unwrap_or_default().split(';').chain(parameters.split(';')) {
        match parameter {
            "" => {}
            "no-compute" => options.compute = false,
            "pin" => options.pin = true,
            "quiet" => is_quiet = true,
            "deny-warnings" => denies_warnings = true,
            profile => match profile.parse() {
                Ok(profile) => options.profile = Some(profile),
                Err(problem) => return fail(&format!("{problem}, nor no-compute, pin, quiet or deny-warnings")),
            },
        }
    }
    options.notes = crate::Notes::Mention;
    match crate::sanitize(module, &options) {
        Ok(warnings) => {
            if !is_quiet {
                diagnostics::print(&diagnostics::render(&name, &warnings, diagnostics::DEFAULT_LIMIT, denies_warnings));
            }
            !denies_warnings || warnings.iter().all(|warning| warning.severity == crate::Severity::Note)
        }
        // An offloading build runs the pass on its host code too.
        Err(Error::Target { .. }) => true,
        Err(error) => fail(&error.to_string()),
    }
}
