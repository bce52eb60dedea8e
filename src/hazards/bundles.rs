//! Finds the device code that a SYCL compiler packs into a host object.

use object::{File, LittleEndian, Object, ObjectSection, ReadRef, U64};

use super::unreadable::Unreadable;

/// The magic number and version of LLVM's offload binary, which `--offload-new-driver` writes.
const PACKAGE_START: &[u8] = b"\x10\xFF\x10\xAD\x01\0\0\0";
const PACKAGE_ALIGNMENT: usize = 8;
/// Offsets of fields in its header.
const PACKAGE_SIZE: u64 = 8;
const ENTRY_OFFSET: u64 = 16;
/// Offsets of fields in its entry.
const IMAGE_OFFSET: u64 = 24;
const IMAGE_SIZE: u64 = 32;

/// The device images of an object, in whatever format they have.
pub fn device_images<'d, R: ReadRef<'d>>(elf: &File<'d, R>) -> Result<Vec<&'d [u8]>, Unreadable> {
    let mut images = Vec::new();
    for section in elf.sections() {
        let name = section.name_bytes()?;
        if name.starts_with(b"__CLANG_OFFLOAD_BUNDLE__sycl-spir") {
            images.push(section.data()?);
        } else if name == b".llvm.offloading" {
            let mut rest = section.data()?;
            while rest.starts_with(PACKAGE_START) {
                let image;
                (image, rest) = split_package(rest).ok_or(Unreadable::Package)?;
                images.push(image);
            }
            // Another version of the format is one more image that is not bitcode.
            images.extend((!rest.is_empty()).then_some(rest));
        }
    }
    Ok(images)
}

/// The image of the first package, and the packages after it.
fn split_package(packages: &[u8]) -> Option<(&[u8], &[u8])> {
    let field = |data: &[u8], offset| Some(data.read_at::<U64<LittleEndian>>(offset).ok()?.get(LittleEndian));
    let package = packages.read_bytes_at(0, field(packages, PACKAGE_SIZE)?).ok()?;
    let entry = package.get(usize::try_from(field(package, ENTRY_OFFSET)?).ok()?..)?;
    let image = package.read_bytes_at(field(entry, IMAGE_OFFSET)?, field(entry, IMAGE_SIZE)?).ok()?;
    Some((image, packages.get(package.len().next_multiple_of(PACKAGE_ALIGNMENT)..).unwrap_or_default()))
}
