//! Memory that LLVM owns, as `slice.h` passes it.

use std::ffi::c_void;

#[repr(C)]
pub struct Slice {
    data: *const c_void,
    length: usize,
}

impl Slice {
    pub const EMPTY: Self = Self { data: std::ptr::null(), length: 0 };

    /// # Safety
    /// The slice holds `T`s that stay unchanged for `'a`.
    pub unsafe fn get<'a, T>(self) -> &'a [T] {
        unsafe { slice(self.data.cast(), self.length) }
    }
}

/// Like `from_raw_parts`, but takes the null pointer that LLVM gives for an empty range.
///
/// # Safety
/// As for [`std::slice::from_raw_parts`], unless `length` is 0.
pub unsafe fn slice<'a, T>(data: *const T, length: usize) -> &'a [T] {
    if length == 0 { &[] } else { unsafe { std::slice::from_raw_parts(data, length) } }
}
