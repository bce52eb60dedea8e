//! Tells from its arguments alone that a command is none of disan's business, so that it costs no time.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use super::job::starts_with;

/// With one of these, a compiler makes no code.
const WITHOUT_CODE: [&str; 7] = ["-E", "-M", "-MM", "-###", "-fsyntax-only", "--version", "--help"];
/// How the flags start that may ask for device code.
const FOR_DEVICES: [&str; 5] = ["-fsycl", "--offload", "-fopenmp-targets", "--config", "--target=spir"];
/// A compiler whose name starts so needs no such flag.
const DEVICE_COMPILERS: [&str; 2] = ["spir", "dpcpp"];

/// `words` is the compiler and its arguments, with response files expanded.
pub fn may_make_device_code(words: &[OsString]) -> bool {
    let starts_with_any = |word: &OsStr, starts: &[&str]| starts.iter().any(|start| starts_with(word, start));
    let pairs = || words.windows(2).map(|pair| (&pair[0], &pair[1]));
    // The first may be ccache.
    let mut programs = words.iter().take(2).filter_map(|word| Path::new(word).file_name());
    let is_for_devices = programs.any(|name| starts_with_any(name, &DEVICE_COMPILERS))
        || pairs().any(|(before, word)| {
            starts_with_any(word, &FOR_DEVICES) || before == "-target" && starts_with(word, "spir")
        });
    // In `-Xlinker --version`, the flag is not the compiler's.
    is_for_devices
        && !pairs().any(|(before, word)| !starts_with(before, "-X") && WITHOUT_CODE.iter().any(|flag| word == flag))
}
