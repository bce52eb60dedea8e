//! Finds the device code in objects, archives, programs and libraries.
//!
//! An *image* is one piece of device code in such a file. A *container* holds images, and may be compressed.
//!
//! ```
//! use disan::unpack::{Part, unpack};
//!
//! # fn main() -> std::io::Result<()> {
//! let path = "spec/cases/op-mul.ll".as_ref();
//! let mut names = Vec::new();
//! unpack(path, std::fs::File::open(path)?, |part| {
//!     if let Part::Llvm(image) = part {
//!         names.push(image.name());
//!     }
//! });
//! assert_eq!(names, ["spec/cases/op-mul.ll"]);
//! # Ok(())
//! # }
//! ```

mod compression;
mod containers;
mod kind;
mod loose;
mod sections;
mod unreadable;
mod walk;

use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

pub use unreadable::Unreadable;
pub(crate) use walk::{Visitor, walk};

use kind::Kind;

/// A module, and where it was found.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Image<'p> {
    /// The file, or `archive(member)`.
    pub file: &'p str,
    /// Its place among the images in that, from 1. `None` if it is the whole file or member.
    pub number: Option<usize>,
    /// The module, uncompressed.
    pub bytes: &'p [u8],
}

impl Image<'_> {
    /// Such as `a.out(image 2)`.
    pub fn name(&self) -> String {
        self.number.map_or_else(|| self.file.into(), |number| format!("{}(image {number})", self.file))
    }
}

/// One thing that is found in a file.
#[derive(Debug)]
pub enum Part<'p> {
    /// LLVM bitcode or text.
    Llvm(Image<'p>),
    /// A SPIR-V module.
    Spirv(Image<'p>),
    /// A file that a thin archive names. The caller opens it.
    Member(PathBuf),
    /// The file or member of this name has something else, which the text describes.
    PassedOver(&'p str, &'p str),
    /// The file or member of this name cannot be read to its end. Other members still are.
    Unreadable(&'p str, Unreadable),
}

/// Gives each part of a file to `take`, in order. It reads only the sections that may hold device code.
pub fn unpack(path: &Path, content: impl Read + Seek, take: impl FnMut(Part<'_>)) {
    struct Taker<F>(F);
    impl<F: FnMut(Part<'_>)> Visitor for Taker<F> {
        fn part(&mut self, part: Part<'_>) {
            self.0(part);
        }
    }
    walk(path, content, &mut Taker(take));
}

/// Whether a file holds modules, as opposed to being one. It leaves the file at its start.
pub fn is_packed(mut content: impl Read + Seek) -> io::Result<bool> {
    let mut head = Vec::new();
    content.by_ref().take(kind::HEAD_BYTES).read_to_end(&mut head)?;
    content.rewind()?;
    Ok(matches!(Kind::of_binary(&head), Some(Kind::Elf | Kind::Archive | Kind::Container)))
}
