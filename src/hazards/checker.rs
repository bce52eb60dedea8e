//! Takes files apart, and hands each piece to the checks that apply to it.

use std::ffi::OsStr;
use std::io::{Read, Seek};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use inkwell::context::Context;
use object::read::archive::ArchiveFile;
use object::{File, Object, ObjectKind, ReadCache, ReadRef};

use super::ctors::{self, OldList};
use super::device_global::{DeviceGlobals, Split};
use super::kind::{Kind, whole};
use super::unreadable::Unreadable;
use super::weak_kernels::{self, CudaBinary};
use super::{Message, bundles};
use crate::diagnostics::Level;
use crate::llvm::{self, LoadError, Module};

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
        let name = path.display().to_string();
        let mut visit = Visit { checker: self, checked: Checked::default(), old_lists: Vec::new() };
        visit.attempt(&name, |visit| visit.file(path, &name, &ReadCache::new(content)));
        visit.checked.messages.extend(ctors::check_input(&name, &visit.old_lists));
        visit.checked
    }

    /// The hazards that take several files together to see.
    pub fn finish(self) -> Vec<Message> {
        weak_kernels::check(&self.cuda_binaries).chain(self.device_globals.check(self.split)).collect()
    }
}

/// The work on one file.
struct Visit<'c> {
    checker: &'c mut Checker,
    checked: Checked,
    old_lists: Vec<OldList>,
}

impl Visit<'_> {
    fn attempt(&mut self, name: &str, work: impl FnOnce(&mut Self) -> Result<(), Unreadable>) {
        if let Err(error) = work(self) {
            let place = match error {
                Unreadable::Llvm(LoadError::Text { line: line @ 1.., column, .. }) => format!("{name}:{line}:{column}"),
                _ => name.to_owned(),
            };
            self.checked.messages.push(Message::new(&place, Level::Error, "unreadable", error.to_string()));
        }
    }

    fn pass_over(&mut self, name: &str, what: &str) {
        self.checked.messages.push(Message::new(name, Level::Note, "not-checked", format!("passed over: {what}")));
    }

    fn file(&mut self, path: &Path, name: &str, data: &ReadCache<impl Read + Seek>) -> Result<(), Unreadable> {
        match Kind::of(data).ok_or(Unreadable::Short)? {
            Kind::Archive => self.archive(path, name, data)?,
            Kind::Elf => self.elf(name, data)?,
            Kind::Llvm => self.llvm(name, data)?,
            Kind::Spirv => self.checked.spirv = Some(whole(data).ok_or(Unreadable::Short)?.to_vec()),
            Kind::Other => self.pass_over(name, "this is not SPIR-V, LLVM IR, ELF or an archive"),
        }
        Ok(())
    }

    fn archive(&mut self, path: &Path, name: &str, data: &ReadCache<impl Read + Seek>) -> Result<(), Unreadable> {
        let mut others = 0_usize;
        for member in ArchiveFile::parse(data)?.members() {
            let member = member?;
            let own_name = Path::new(OsStr::from_bytes(member.name()));
            if member.is_thin() {
                self.checked.members.push(path.parent().unwrap_or(path).join(own_name));
                continue;
            }
            let (name, (offset, size)) = (format!("{name}({})", own_name.display()), member.file_range());
            let content = data.range(offset, size);
            self.attempt(&name, |visit| {
                match Kind::of(content).ok_or(Unreadable::Short)? {
                    Kind::Elf => visit.elf(&name, content)?,
                    Kind::Llvm => visit.llvm(&name, content)?,
                    Kind::Archive | Kind::Spirv | Kind::Other => others += 1,
                }
                Ok(())
            });
        }
        if others > 0 {
            self.pass_over(name, &format!("members that are neither ELF nor LLVM IR ({others})"));
        }
        Ok(())
    }

    fn elf<'d>(&mut self, name: &str, data: impl ReadRef<'d>) -> Result<(), Unreadable> {
        let elf = &File::parse(data)?;
        if elf.sections().next().is_none() {
            self.pass_over(name, "it has no section headers");
        } else if elf.kind() == ObjectKind::Relocatable {
            self.old_lists.extend(ctors::in_object(name, elf));
            for image in bundles::device_images(elf)? {
                match Kind::of(image) {
                    Some(Kind::Llvm) => self.llvm(name, image)?,
                    _ => self.pass_over(name, "device code that is not LLVM IR"),
                }
            }
        } else {
            self.checked.messages.extend(ctors::check_linked(name, elf)?);
            self.checker.cuda_binaries.extend(CudaBinary::read(name, elf)?);
        }
        Ok(())
    }

    fn llvm<'d>(&mut self, name: &str, data: impl ReadRef<'d>) -> Result<(), Unreadable> {
        let context = Context::create();
        let module = llvm::load(&context, whole(data).ok_or(Unreadable::Short)?.to_vec())?;
        self.checker.device_globals.add(name, Module::new(&module));
        Ok(())
    }
}
