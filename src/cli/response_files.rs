//! Arguments of the form `@FILE`, which stand for the words in that file.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

/// Response files may name response files, but not without end.
const MAX_RESPONSE_FILES: usize = 256;

#[derive(Debug, thiserror::Error)]
#[error("cannot use the response file '{}': {}", .0.display(), .1)]
pub struct ResponseFileError(PathBuf, String);

pub fn expand(arguments: impl IntoIterator<Item = OsString>) -> Result<Vec<OsString>, ResponseFileError> {
    let mut pending: Vec<_> = arguments.into_iter().collect();
    pending.reverse();
    let (mut expanded, mut files) = (Vec::new(), 0);
    while let Some(argument) = pending.pop() {
        let path = argument.as_bytes().strip_prefix(b"@").map(|path| Path::new(OsStr::from_bytes(path)));
        // As in LLVM, an `@` that names no file is an ordinary argument.
        let Some(path) = path.filter(|path| path.exists()) else {
            expanded.push(argument);
            continue;
        };
        let problem = |reason: &dyn std::fmt::Display| ResponseFileError(path.into(), reason.to_string());
        files += 1;
        if files > MAX_RESPONSE_FILES {
            return Err(problem(&"response files name each other without end"));
        }
        let bytes = std::fs::read(path).map_err(|error| problem(&error))?;
        if bytes.contains(&0) {
            return Err(problem(&"it is not UTF-8 text"));
        }
        let text = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes);
        let text: Vec<_> = text.iter().map(|&byte| if byte == b'\r' { b' ' } else { byte }).collect();
        let words = shlex::bytes::split(&text).ok_or_else(|| problem(&"a quote is not closed"))?;
        pending.extend(words.into_iter().rev().map(OsString::from_vec));
    }
    Ok(expanded)
}
