//! Takes a file apart, down to its modules.

use std::ffi::OsStr;
use std::io::{Read, Seek};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use object::read::archive::ArchiveFile;
use object::{File, Object, ReadCache, ReadRef};

use super::compression::{Allowance, Method, ZSTD_MAGIC};
use super::containers::{self, BUNDLE, COMPRESSED_BUNDLE, PACKAGE};
use super::kind::{Kind, whole};
use super::sections::{self, Stretch};
use super::{Image, Part, Unreadable, loose};

/// Compilers put no more containers into one another than three.
const MAX_DEPTH: usize = 8;

pub trait Visitor {
    fn part(&mut self, part: Part<'_>);

    /// Sees each object, program and library before its parts.
    fn elf<'d, R: ReadRef<'d>>(&mut self, _name: &str, _elf: &File<'d, R>) -> Result<(), Unreadable> {
        Ok(())
    }
}

pub fn walk(path: &Path, content: impl Read + Seek, visitor: &mut impl Visitor) {
    let (name, data) = (path.display().to_string(), &ReadCache::new(content));
    let allowance = Allowance::for_file(data.len().unwrap_or(0));
    let mut walk = Walk { visitor, allowance, images: 0, has_others: false };
    walk.attempt(&name, |walk| {
        if Kind::of(data) == Some(Kind::Archive) {
            walk.archive(path, &name, data)?;
        } else if !walk.file(&name, data)? {
            walk.visitor.part(Part::PassedOver(&name, "this is not SPIR-V, LLVM IR, ELF or an archive"));
        }
        Ok(())
    });
}

struct Walk<'v, V> {
    visitor: &'v mut V,
    allowance: Allowance,
    /// How many the present file or member has had.
    images: usize,
    /// Whether one of those was neither LLVM's nor SPIR-V.
    has_others: bool,
}

impl<V: Visitor> Walk<'_, V> {
    fn attempt(&mut self, name: &str, work: impl FnOnce(&mut Self) -> Result<(), Unreadable>) {
        self.images = 0;
        let outcome = work(self);
        if std::mem::take(&mut self.has_others) {
            self.visitor.part(Part::PassedOver(name, "device code that is neither LLVM IR nor SPIR-V"));
        }
        if let Err(error) = outcome {
            self.visitor.part(Part::Unreadable(name, error));
        }
    }

    fn archive(&mut self, path: &Path, name: &str, data: &ReadCache<impl Read + Seek>) -> Result<(), Unreadable> {
        let mut others = 0_usize;
        for member in ArchiveFile::parse(data)?.members() {
            let member = member?;
            let own_name = Path::new(OsStr::from_bytes(member.name()));
            if member.is_thin() {
                self.visitor.part(Part::Member(path.parent().unwrap_or(path).join(own_name)));
                continue;
            }
            let (name, (offset, size)) = (format!("{name}({})", own_name.display()), member.file_range());
            self.attempt(&name, |walk| {
                walk.file(&name, data.range(offset, size)).map(|is_known| others += usize::from(!is_known))
            });
        }
        if others > 0 {
            let what = format!("members that are not SPIR-V, LLVM IR or ELF ({others})");
            self.visitor.part(Part::PassedOver(name, &what));
        }
        Ok(())
    }

    /// Gives whether it knows the kind.
    fn file<'d>(&mut self, file: &str, data: impl ReadRef<'d>) -> Result<bool, Unreadable> {
        let image = || whole(data).map(|bytes| Image { file, number: None, bytes }).ok_or(Unreadable::Short);
        match Kind::of(data).ok_or(Unreadable::Short)? {
            Kind::Elf => self.elf(file, &File::parse(data)?)?,
            Kind::Container => self.device_code(file, image()?.bytes, 0)?,
            Kind::Llvm => self.visitor.part(Part::Llvm(image()?)),
            Kind::Spirv => self.visitor.part(Part::Spirv(image()?)),
            Kind::Archive | Kind::Other => return Ok(false),
        }
        Ok(true)
    }

    fn elf<'d, R: ReadRef<'d>>(&mut self, name: &str, elf: &File<'d, R>) -> Result<(), Unreadable> {
        if elf.sections().next().is_none() {
            self.visitor.part(Part::PassedOver(name, "it has no section headers"));
            return Ok(());
        }
        self.visitor.elf(name, elf)?;
        for stretch in sections::stretches(elf, &mut self.allowance)? {
            match stretch {
                Stretch::DeviceCode(bytes) => self.device_code(name, bytes, 0)?,
                Stretch::Data(bytes) => self.loose_modules(name, bytes),
            }
        }
        Ok(())
    }

    fn device_code(&mut self, file: &str, mut bytes: &[u8], depth: usize) -> Result<(), Unreadable> {
        if depth > MAX_DEPTH {
            return Err(Unreadable::Container);
        }
        if bytes.starts_with(ZSTD_MAGIC) {
            let mut rest = bytes;
            let content = self.allowance.decompress(Method::Zstd, &mut rest)?;
            self.allowance.spend(&bytes[rest.len()..])?;
            return self.device_code(file, &content, depth + 1);
        }
        self.allowance.spend(bytes)?;
        while !bytes.is_empty() {
            let content;
            let images = if bytes.starts_with(BUNDLE) {
                containers::take_bundle(&mut bytes)?
            } else if bytes.starts_with(PACKAGE) {
                containers::take_package(&mut bytes)?
            } else if bytes.starts_with(COMPRESSED_BUNDLE) {
                content = containers::take_compressed_bundle(&mut bytes, &mut self.allowance)?;
                vec![&content[..]]
            } else {
                self.image(file, bytes);
                break;
            };
            images.into_iter().try_for_each(|image| self.device_code(file, image, depth + 1))?;
            // A linker aligns each container.
            bytes = &bytes[bytes.iter().take_while(|&&byte| byte == 0).count()..];
        }
        Ok(())
    }

    fn image(&mut self, file: &str, bytes: &[u8]) {
        let (before, kind) = (self.images, Kind::of(bytes));
        if let Some(Kind::Llvm | Kind::Spirv) = kind {
            return self.give(if kind == Some(Kind::Llvm) { Part::Llvm } else { Part::Spirv }, file, bytes);
        }
        self.loose_modules(file, bytes);
        self.has_others |= self.images == before;
    }

    fn loose_modules(&mut self, file: &str, data: &[u8]) {
        loose::modules(data).for_each(|module| self.give(Part::Spirv, file, module));
    }

    fn give<'p>(&mut self, part: fn(Image<'p>) -> Part<'p>, file: &'p str, bytes: &'p [u8]) {
        self.images += 1;
        self.visitor.part(part(Image { file, number: Some(self.images), bytes }));
    }
}
