//! The functions of `include/disan.h`, which says what they do and what they ask of a caller.
#![allow(unsafe_code)]

mod guard;
mod jobs;
mod last_words;
mod options;
mod outcome;
mod result;

use std::ffi::{CStr, CString, OsStr, OsString, c_char, c_void};
use std::os::unix::ffi::OsStrExt;
use std::slice;
use std::sync::LazyLock;

use outcome::{Failure, Outcome};
use result::OwnedResult;

type Job = fn(Vec<u8>, Vec<OsString>) -> Outcome;

#[unsafe(no_mangle)]
unsafe extern "C" fn disan_convert(
    module: *const c_void,
    size: usize,
    options: *const *const c_char,
    option_count: usize,
) -> *const OwnedResult {
    // SAFETY: the caller's promise.
    unsafe { call(jobs::convert, module.cast(), size, options, option_count) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn disan_sanitize(
    module: *const c_void,
    size: usize,
    options: *const *const c_char,
    option_count: usize,
) -> *const OwnedResult {
    // SAFETY: the caller's promise.
    unsafe { call(jobs::sanitize, module.cast(), size, options, option_count) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn disan_result_free(result: *const OwnedResult) {
    // SAFETY: the caller's promise.
    unsafe { OwnedResult::free(result) }
}

#[unsafe(no_mangle)]
extern "C" fn disan_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[unsafe(no_mangle)]
extern "C" fn disan_llvm_version() -> *const c_char {
    static VERSION: LazyLock<CString> = LazyLock::new(|| CString::new(disan::LLVM_VERSION).unwrap_or_default());
    VERSION.as_ptr()
}

/// # Safety
/// Each pointer is null or leads to that many items, and each option is null or ends in a NUL.
unsafe fn call(
    job: Job,
    module: *const u8,
    size: usize,
    options: *const *const c_char,
    count: usize,
) -> *const OwnedResult {
    // SAFETY: the guard runs this before it returns, or never.
    let run = move || unsafe { job(copy_module(items(module, size, "module")?), copy_options(options, count)?) };
    // An abandoned job keeps its memory, so telling of it may fail too.
    let tell = |printed: Vec<u8>| guard::run(move || OwnedResult::of(Err(Failure::abandoned(&printed))));
    guard::run(move || OwnedResult::of(run())).or_else(tell).unwrap_or_else(|_| OwnedResult::without_memory())
}

/// # Safety
/// `start` is null, or leads to `count` items that outlive the result.
unsafe fn items<'a, T>(start: *const T, count: usize, name: &str) -> Result<&'a [T], Failure> {
    match count {
        0 => Ok(&[]),
        _ if start.is_null() => Err(Failure::argument(format!("`{name}` is null, and its size is {count}"))),
        _ if std::alloc::Layout::array::<T>(count).is_err() => {
            Err(Failure::argument(format!("`{name}` cannot have the size {count}")))
        }
        // SAFETY: the caller's promise.
        _ => Ok(unsafe { slice::from_raw_parts(start, count) }),
    }
}

fn copy_module(module: &[u8]) -> Vec<u8> {
    // With one spare byte, the loader need not copy it again to end it with a NUL.
    let mut bytes = Vec::with_capacity(module.len() + 1);
    bytes.extend_from_slice(module);
    bytes
}

/// # Safety
/// As for [`call`].
unsafe fn copy_options(options: *const *const c_char, count: usize) -> Result<Vec<OsString>, Failure> {
    let copy = |(index, &option): (usize, &*const c_char)| {
        if option.is_null() {
            return Err(Failure::argument(format!("`options[{index}]` is null")));
        }
        // SAFETY: the caller's promise.
        Ok(OsStr::from_bytes(unsafe { CStr::from_ptr(option) }.to_bytes()).to_owned())
    };
    // SAFETY: the caller's promise.
    unsafe { items(options, count, "options") }?.iter().enumerate().map(copy).collect()
}
