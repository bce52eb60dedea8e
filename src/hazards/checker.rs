//! Hands each piece of a file to the checks that apply to it.

use std::io::{Read, Seek};
use std::path::{Path, PathBuf};

use inkwell::context::Context;
use object::{File, Object, ObjectKind, ReadRef};

use super::Message;
use super::ctors::{self, OldList};
use super::device_global::{DeviceGlobals, Split};
use super::weak_kernels::{self, CudaBinary};
use crate::llvm::{self, LoadError, Module};
use crate::unpack::{self, Image, Part, Unreadable, Visitor};

/// Looks for hazards in the files of one program.
pub struct Checker {
    split: Split,
    cuda_binaries: Vec<CudaBinary>,
    device_globals: DeviceGlobals,
}

/// What came of one file.
#[derive(Default, Debug)]
#[non_exhaustive]
pub struct Checked {
    /// What the file shows by itself.
    pub messages: Vec<Message>,
    /// The files that it names, if it is a thin archive. The caller adds them.
    pub members: Vec<PathBuf>,
    /// Its content, if it is a SPIR-V module, to which none of these checks applies.
    pub spirv: Option<Vec<u8>>,
}

impl Checker {
    /// `split` is how the program's SYCL device code will be split.
    pub fn new(split: Split) -> Self {
        Self { split, cuda_binaries: Vec::new(), device_globals: DeviceGlobals::default() }
    }

    /// Checks a file of any kind, and reads only the parts that matter. Add each file once, whatever names it has.
    pub fn add(&mut self, path: &Path, content: impl Read + Seek) -> Checked {
        let mut spirv = None;
        let take = |image: Image<'_>| {
            if image.name() == path.display().to_string() {
                spirv = Some(image.bytes.to_vec());
            }
        };
        let checked = self.add_with(path, content, take);
        Checked { spirv, ..checked }
    }

    /// As [`Self::add`], but gives `take_spirv` each SPIR-V module that the file is or holds.
    pub fn add_with(&mut self, path: &Path, content: impl Read + Seek, take_spirv: impl FnMut(Image<'_>)) -> Checked {
        let mut visit = Visit { checker: self, checked: Checked::default(), old_lists: Vec::new(), take_spirv };
        unpack::walk(path, content, &mut visit);
        visit.checked.messages.extend(ctors::check_input(&path.display().to_string(), &visit.old_lists));
        visit.checked
    }

    /// The hazards that take several files together to see.
    pub fn finish(self) -> Vec<Message> {
        weak_kernels::check(&self.cuda_binaries).chain(self.device_globals.check(self.split)).collect()
    }
}

/// The work on one file.
struct Visit<'c, F> {
    checker: &'c mut Checker,
    checked: Checked,
    old_lists: Vec<OldList>,
    take_spirv: F,
}

impl<F: FnMut(Image<'_>)> Visitor for Visit<'_, F> {
    fn part(&mut self, part: Part<'_>) {
        self.checked.messages.extend(Message::about(&part));
        match part {
            Part::Llvm(image) => self.checked.messages.extend(add_llvm(self.checker, image).err()),
            Part::Spirv(image) => (self.take_spirv)(image),
            Part::Member(path) => self.checked.members.push(path),
            Part::PassedOver(..) | Part::Unreadable(..) => {}
        }
    }

    fn elf<'d, R: ReadRef<'d>>(&mut self, name: &str, elf: &File<'d, R>) -> Result<(), Unreadable> {
        if elf.kind() == ObjectKind::Relocatable {
            self.old_lists.extend(ctors::in_object(name, elf));
        } else {
            self.checked.messages.extend(ctors::check_linked(name, elf)?);
            self.checker.cuda_binaries.extend(CudaBinary::read(name, elf)?);
        }
        Ok(())
    }
}

fn add_llvm(checker: &mut Checker, Image { file, bytes, .. }: Image<'_>) -> Result<(), Message> {
    let context = Context::create();
    let module = llvm::load(&context, bytes.to_vec()).map_err(|error| match error {
        LoadError::Text { line: line @ 1.., column, .. } => {
            Message::unreadable(&format!("{file}:{line}:{column}"), &error)
        }
        _ => Message::unreadable(file, &error),
    })?;
    checker.device_globals.add(file, Module::new(&module));
    Ok(())
}
