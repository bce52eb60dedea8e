//! Any bytes as llvm-spirv's command line, and as a response file.
#![no_main]

#[path = "../../src/cli/response_files.rs"]
mod response_files;

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;

use disan::flags::CommandLine;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // It would name some file of this machine.
    let bytes: Vec<_> = bytes.iter().copied().filter(|&byte| byte != b'@').collect();
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/target/response");
    std::fs::write(file, &bytes).unwrap();
    let _ = response_files::expand([OsString::from(format!("@{file}"))]).map(CommandLine::parse);

    let arguments = bytes
        .split(u8::is_ascii_whitespace)
        .filter(|word| !word.is_empty())
        .map(|word| OsStr::from_bytes(word).to_owned());
    let Ok(line) = CommandLine::parse(arguments) else { return };
    let handed_on = CommandLine::parse(line.with_standard_input()).unwrap();
    assert_eq!((handed_on.output(), handed_on.other_job()), (line.output(), line.other_job()));
    assert_eq!(handed_on.options().is_ok(), line.options().is_ok());
});
