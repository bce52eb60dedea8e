//! Symbols' names as the source has them.

use std::ffi::{CStr, c_void};
use std::ptr;

use super::ffi;

/// What SYCL's headers put around a kernel's name when they round its range up.
const KERNEL_WRAPPERS: [&str; 2] =
    ["sycl::_V1::detail::__pf_kernel_wrapper<", "sycl::_V1::detail::RoundedRangeKernel<"];

/// The source form of an Itanium-mangled name.
///
/// The symbol of a SYCL kernel is that of the name of a type, and its author knows it by that type.
pub fn demangle(name: &[u8]) -> Option<String> {
    unsafe extern "C" {
        fn free(pointer: *mut c_void);
    }
    if !name.starts_with(b"_Z") {
        return None;
    }
    // SAFETY: the result is null, or a string from `malloc`.
    unsafe {
        let text = ptr::NonNull::new(ffi::disan_demangle(name.as_ptr(), name.len()))?.as_ptr();
        let demangled = CStr::from_ptr(text).to_string_lossy().into_owned();
        free(text.cast());
        Some(demangled.strip_prefix("typeinfo name for ").map(kernel_name).unwrap_or(demangled))
    }
}

fn kernel_name(ty: &str) -> String {
    let inner = ty.strip_prefix(KERNEL_WRAPPERS[0]).or_else(|| {
        // Its arguments are the item's type, the number of dimensions and the kernel.
        let (_item, rest) = ty.strip_prefix(KERNEL_WRAPPERS[1])?.split_once(">, ")?;
        Some(rest.split_once(", ")?.1)
    });
    inner.and_then(|inner| inner.strip_suffix('>')).unwrap_or(ty).trim_end().to_owned()
}
