//! Reading bitcode and text into a module, and writing them.

use std::ffi::{CStr, c_char};
use std::ptr;
use std::sync::Once;

use inkwell::context::Context;
use inkwell::llvm_sys::{bit_writer, core, ir_reader, support};
use inkwell::module::Module;

use super::kernel_statics::KernelStatics;
use super::stack::with_large_stack;
use super::{VERSION, ffi, later_lists, major_of, other_text};
use crate::bitcode;

/// Why a file is not an LLVM module.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The file has no content.
    #[error("the file is empty")]
    Empty,
    /// The file is SPIR-V, the converter's output.
    #[error("this is SPIR-V already, not LLVM bitcode")]
    Spirv,
    /// The file is neither bitcode nor text.
    #[error(
        "this is neither LLVM bitcode nor LLVM text, which has no NUL; build it with `clang -c -emit-llvm -target spir64`"
    )]
    Binary,
    /// The file is text as PowerShell saves it.
    #[error("this text is UTF-16; save it as UTF-8")]
    Utf16,
    /// The bitcode comes from this later LLVM, and holds something that this build's does not know.
    #[error("the bitcode was written by LLVM {0}, and holds what LLVM {VERSION}, in this build of disan, cannot read")]
    Newer(String),
    /// The text comes from another version of clang, and has syntax that this build's LLVM lacks.
    #[error(
        "LLVM {VERSION}, in this build of disan, cannot read this text of clang {clang}: {message} \
         (have clang write bitcode, with `-c` in place of `-S`)"
    )]
    OtherText {
        /// The first number of clang's version.
        clang: u32,
        /// The line of the fault, from 1.
        line: u32,
        /// The column of the fault, from 1.
        column: u32,
        /// What LLVM's parser says.
        message: String,
    },
    /// The bitcode is damaged.
    #[error("the bitcode is truncated or damaged: {0}")]
    Bitcode(String),
    /// The text does not parse.
    #[error("this is not valid LLVM IR: {message} (compile source files with `clang -c -emit-llvm -target spir64`)")]
    Text {
        /// The line of the fault, from 1.
        line: u32,
        /// The column of the fault, from 1.
        column: u32,
        /// What LLVM's parser says.
        message: String,
    },
}

impl LoadError {
    /// Where in a text the fault is.
    pub fn line_and_column(&self) -> Option<(u32, u32)> {
        match *self {
            Self::Text { line: line @ 1.., column, .. } | Self::OtherText { line: line @ 1.., column, .. } => {
                Some((line, column))
            }
            _ => None,
        }
    }
}

pub const BITCODE_MAGICS: [&[u8]; 2] = [bitcode::MAGIC, b"\xDE\xC0\x17\x0B"];
pub const SPIRV_MAGICS: [&[u8]; 2] = [b"\x03\x02\x23\x07", b"\x07\x23\x02\x03"];
const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// Reads bitcode or `.ll` text, and keeps its debug info, however broken. What other versions of clang and LLVM put
/// elsewhere is brought to where disan and drivers look for it.
///
/// The first call switches off, for the whole process, LLVM's stripping of debug info that it finds invalid.
pub fn load(context: &Context, bytes: Vec<u8>) -> Result<Module<'_>, LoadError> {
    // SAFETY: the module is new, and this is its only handle.
    load_into(context, bytes).map(|module| unsafe { Module::new(module.raw()) })
}

/// As [`load`], for a module that lasts as long as the context.
pub fn load_into(context: &Context, mut bytes: Vec<u8>) -> Result<super::Module<'_>, LoadError> {
    keep_invalid_debug_info();
    let is_bitcode = BITCODE_MAGICS.iter().any(|magic| bytes.starts_with(magic));
    if SPIRV_MAGICS.iter().any(|magic| bytes.starts_with(magic)) {
        return Err(LoadError::Spirv);
    }
    if matches!(bytes[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
        return Err(LoadError::Utf16);
    }
    if !is_bitcode && bytes.contains(&0) {
        return Err(LoadError::Binary);
    }
    let later = later_writer(&bytes);
    if let Some(Ok(readable)) = later.as_ref().map(|_| bitcode::for_llvm_22(&bytes)) {
        bytes = readable;
    }
    if is_bitcode {
        bitcode::hide_use_lists(&mut bytes);
    } else {
        other_text::respell(&mut bytes);
    }
    let start = if bytes.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
    let length = bytes.len() - start;
    if bytes[start..].iter().all(u8::is_ascii_whitespace) {
        return Err(LoadError::Empty);
    }
    // LLVM's lexer reads one byte past the text.
    bytes.reserve_exact(1);
    bytes.push(0);

    let (mut module, mut message) = (ptr::null_mut(), ptr::null_mut());
    // SAFETY: the parser consumes the buffer, and is done with `bytes` when it returns.
    unsafe {
        let buffer =
            core::LLVMCreateMemoryBufferWithMemoryRange(bytes[start..].as_ptr().cast(), length, c"input".as_ptr(), 1);
        #[allow(deprecated, reason = "its successor is new in LLVM 22")]
        let parse = || ir_reader::LLVMParseIRInContext(context.raw(), buffer, &raw mut module, &raw mut message);
        if with_large_stack(parse) == 0 {
            let module = super::Module::present(module);
            if later.is_some() {
                later_lists::move_to_units(module);
            }
            let mut statics = KernelStatics::of(module);
            module.definitions().for_each(|function| statics.describe_as_locals(module, function));
            return Ok(module);
        }
    }
    // SAFETY: a failed parse sets the message.
    let message = unsafe { take_message(message) };
    Err(match later {
        _ if !is_bitcode => text_error(&message, &bytes),
        // A stream that cannot be walked is damaged, whoever wrote it.
        Some(writer) if bitcode::for_llvm_22(&bytes[..length]).is_ok() => LoadError::Newer(writer),
        _ => bitcode_error(&message),
    })
}

/// The version of LLVM that wrote the bitcode, if that is later than this build's.
pub(super) fn later_writer(bytes: &[u8]) -> Option<String> {
    bitcode::llvm_version(bytes).filter(|writer| major_of(writer) > major_of(VERSION))
}

pub(super) fn keep_invalid_debug_info() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let arguments = [c"disan".as_ptr(), c"-disable-auto-upgrade-debug-info".as_ptr()];
        // SAFETY: two static strings.
        unsafe { support::LLVMParseCommandLineOptions(2, arguments.as_ptr(), ptr::null()) };
    });
}

fn bitcode_error(message: &str) -> LoadError {
    LoadError::Bitcode(message.split_once("error: ").map_or(message, |(_, rest)| rest).trim().to_owned())
}

/// Takes apart the first line of LLVM's `input:line:column: error: message`.
fn text_error(message: &str, text: &[u8]) -> LoadError {
    let first = message.lines().next().unwrap_or_default();
    let (position, message) = first.split_once("error: ").unwrap_or(("", first));
    let mut numbers = position.split(':').filter_map(|part| part.parse().ok());
    let (line, column) = (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0));
    let message = message.to_owned();
    match other_text::clang_version(text) {
        Some(clang) if Some(clang) != major_of(VERSION) => LoadError::OtherText { clang, line, column, message },
        _ => LoadError::Text { line, column, message },
    }
}

/// # Safety
/// `message` came from `LLVMCreateMessage` and is not used again.
pub(super) unsafe fn take_message(message: *mut c_char) -> String {
    unsafe {
        let text = CStr::from_ptr(message).to_string_lossy().into_owned();
        core::LLVMDisposeMessage(message);
        text
    }
}

/// A module as the bytes of a `.bc` file.
pub fn to_bitcode(module: &Module<'_>) -> Vec<u8> {
    // SAFETY: the buffer is copied before it is freed.
    unsafe {
        let buffer = with_large_stack(|| bit_writer::LLVMWriteBitcodeToMemoryBuffer(module.as_mut_ptr()));
        let bytes = ffi::slice(core::LLVMGetBufferStart(buffer).cast(), core::LLVMGetBufferSize(buffer)).to_vec();
        core::LLVMDisposeMemoryBuffer(buffer);
        bytes
    }
}

/// A module as the bytes of a `.ll` file.
pub fn to_text(module: &Module<'_>) -> Vec<u8> {
    with_large_stack(|| module.print_to_string()).to_bytes().to_vec()
}
