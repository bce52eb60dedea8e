//! An outcome in the form that C reads.

use std::ffi::{CString, c_char, c_void};
use std::ptr;

use disan::Finding;
use disan::diagnostics::{self, Level};

use crate::outcome::{MODULE_NAME, Outcome, Output, Status};

/// `disan_warning`
#[repr(C)]
struct Warning {
    code: *const c_char,
    message: *const c_char,
    help: *const c_char,
    file: *const c_char,
    directory: *const c_char,
    line: u32,
    column: u32,
}

/// `disan_result`, and after it the owners of what it points to.
#[repr(C)]
pub struct OwnedResult {
    status: Status,
    output: *const c_void,
    output_size: usize,
    error: *const c_char,
    warnings: *const Warning,
    warning_count: usize,
    log: *const c_char,
    owners: Owners,
}

#[derive(Default)]
struct Owners {
    output: Option<Output>,
    warnings: Vec<Warning>,
    texts: Vec<Vec<u8>>,
}

// SAFETY: nothing changes a result, or what it points to.
unsafe impl Sync for OwnedResult {}

/// For when not even a result can be allocated.
static NO_MEMORY: OwnedResult = OwnedResult {
    status: Status::Abandoned,
    output: ptr::null(),
    output_size: 0,
    error: c"memory ran out".as_ptr(),
    warnings: ptr::null(),
    warning_count: 0,
    log: c"disan: error: memory ran out\n".as_ptr(),
    owners: Owners { output: None, warnings: Vec::new(), texts: Vec::new() },
};

impl OwnedResult {
    pub fn without_memory() -> *const Self {
        &raw const NO_MEMORY
    }

    /// # Safety
    /// `result` is null or comes from this type, and is not used again.
    pub unsafe fn free(result: *const Self) {
        if !result.is_null() && result != Self::without_memory() {
            // SAFETY: `of` has boxed it.
            drop(unsafe { Box::from_raw(result.cast_mut()) });
        }
    }

    pub fn of(outcome: Outcome) -> *const Self {
        let mut owners = Owners::default();
        let (status, error, log) = match outcome {
            Ok((output, findings)) => {
                let warnings = findings.iter().filter(|finding| finding.severity == disan::Severity::Warning);
                owners.warnings = warnings.map(|finding| owners.warning(finding)).collect();
                owners.output = Some(output);
                (Status::Ok, ptr::null(), diagnostics::render(MODULE_NAME, &findings, usize::MAX, false))
            }
            Err(failure) => {
                let log = diagnostics::line(&failure.place, Level::Error, &failure.message);
                (failure.status, owners.text(&failure.message), log)
            }
        };
        let log = owners.text(&anstream::adapter::strip_str(&log).to_string());
        let (output, output_size) = match &owners.output {
            Some(Output::Spirv(words)) => (words.as_ptr().cast(), size_of_val(words.as_slice())),
            Some(Output::Bitcode(bytes)) => (bytes.as_ptr().cast(), bytes.len()),
            None => (ptr::null(), 0),
        };
        let warning_count = owners.warnings.len();
        let warnings = if warning_count == 0 { ptr::null() } else { owners.warnings.as_ptr() };
        Box::into_raw(Box::new(Self { status, output, output_size, error, warnings, warning_count, log, owners }))
    }
}

impl Owners {
    /// A name from the module may hold a NUL, which would end the text early.
    fn text(&mut self, text: &str) -> *const c_char {
        let bytes = CString::new(text.replace('\0', "\\u{0}")).unwrap_or_default().into_bytes_with_nul();
        let start = bytes.as_ptr().cast();
        self.texts.push(bytes);
        start
    }

    fn warning(&mut self, finding: &Finding) -> Warning {
        let position = finding.position.as_ref();
        Warning {
            code: self.text(finding.code),
            message: self.text(&finding.message),
            help: finding.help.as_ref().map_or(ptr::null(), |help| self.text(help)),
            file: position.map_or(ptr::null(), |position| self.text(&position.file)),
            directory: position.map_or(ptr::null(), |position| self.text(&position.directory)),
            line: position.map_or(0, |position| position.line),
            column: position.map_or(0, |position| position.column),
        }
    }
}
