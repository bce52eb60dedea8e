//! Tells from its arguments alone that a command is none of disan's business, so that it costs no time.

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

/// With one of these, a compiler makes no code.
const WITHOUT_CODE: [&str; 7] = ["-E", "-M", "-MM", "-###", "-fsyntax-only", "--version", "--help"];
/// How the flags start that may ask for device code.
const FOR_DEVICES: [&str; 6] = ["-fsycl", "--offload", "-fopenmp-targets", "--config", "--target=spir", "spir"];
/// A compiler with one of these in its name needs no such flag.
const DEVICE_COMPILERS: [&str; 2] = ["spir", "dpcpp"];

/// `words` is the compiler and its arguments, with response files expanded.
pub fn may_make_device_code(words: &[OsString]) -> bool {
    let is_for_devices = |word: &OsString| {
        let name = Path::new(word).file_name().unwrap_or_default().to_string_lossy();
        FOR_DEVICES.iter().any(|start| word.as_bytes().starts_with(start.as_bytes()))
            || DEVICE_COMPILERS.iter().any(|start| name.starts_with(start))
    };
    // As in `-Xlinker --version`.
    let own = words.windows(2).filter(|pair| !pair[0].as_bytes().starts_with(b"-X")).map(|pair| &pair[1]);
    words.iter().any(is_for_devices) && !own.into_iter().any(|word| WITHOUT_CODE.iter().any(|flag| word == flag))
}
