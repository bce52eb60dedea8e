//! Text that another version of LLVM wrote. Unlike bitcode, it comes with no promise that LLVM still reads it.

use memchr::memmem;

use super::major_of;

/// One calling convention, before LLVM 21 and since. Every version reads its number.
const KERNEL_CONVENTIONS: [&str; 2] = ["cc: DW_CC_LLVM_OpenCLKernel", "cc: DW_CC_LLVM_DeviceKernel"];
const KERNEL_CONVENTION: &[u8] = b"cc: 199";

/// Replaces the words that were renamed. Every line and column stays where it is.
pub fn respell(text: &mut [u8]) {
    for name in KERNEL_CONVENTIONS {
        let (mut scanned, mut is_quoted) = (0, false);
        for start in memmem::find_iter(text, name).collect::<Vec<_>>() {
            // A string holds no quote and no line end.
            is_quoted = text[scanned..start].iter().fold(is_quoted, |is_quoted, &byte| match byte {
                b'\n' | b'\r' => false,
                _ => is_quoted != (byte == b'"'),
            });
            scanned = start;
            if !is_quoted {
                text[start..][..name.len()].fill(b' ');
                text[start..][..KERNEL_CONVENTION.len()].copy_from_slice(KERNEL_CONVENTION);
            }
        }
    }
}

/// The first number of the version of the clang that wrote the text, if it says.
pub fn clang_version(text: &[u8]) -> Option<u32> {
    const MARK: &[u8] = b"clang version ";
    let version = &text[memmem::rfind(text, MARK)? + MARK.len()..];
    memmem::find(text, b"!llvm.ident")?;
    major_of(&String::from_utf8_lossy(&version[..version.len().min(4)]))
}
