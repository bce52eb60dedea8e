//! Reading inputs, and writing outputs whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use disan::inkwell::context::Context;
use disan::inkwell::module::Module;

use super::interrupts;
use super::messages::Failure;

/// From this size of input, loading fills huge pages, and from the next the output does too.
const HUGE_PAGES_TO_LOAD: usize = 512 << 10;
const HUGE_PAGES_THROUGHOUT: usize = 4 << 20;

/// The allocator starts by forbidding them. Programs that this one starts inherit the choice.
pub fn allow_huge_pages(allow: bool) {
    // A refusal costs only time or memory.
    let _ = rustix::thread::disable_transparent_huge_pages(!allow);
}

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    let outcome = if is_standard_stream(path) {
        io::stdin().read_to_end(&mut bytes)
    } else {
        fs::File::open(path).and_then(|mut file| {
            // With one spare byte, the loader need not copy the content to end it with a NUL.
            bytes.try_reserve_exact(usize::try_from(file.metadata()?.len()).unwrap_or(0).saturating_add(1))?;
            file.read_to_end(&mut bytes)
        })
    };
    outcome.map(|_| bytes).map_err(|error| Failure::io(path, "read", &error))
}

pub fn load<'c>(context: &'c Context, path: &Path) -> Result<Module<'c>, Failure> {
    let bytes = read(path)?;
    let size = bytes.len();
    if size >= HUGE_PAGES_TO_LOAD {
        disan::advise_huge_pages(&bytes);
    }
    allow_huge_pages(size >= HUGE_PAGES_TO_LOAD);
    on_crash(path, "LLVM's reader crashed on this file: it is damaged, or memory ran out");
    let module = disan::load(context, bytes).map_err(|error| Failure::load(path, &error));
    allow_huge_pages(size >= HUGE_PAGES_THROUGHOUT);
    on_crash(path, "disan crashed on this file: it is damaged, memory ran out, or disan has a fault");
    module
}

pub fn on_crash(path: &Path, message: &str) {
    disan::on_crash(anstream::adapter::strip_str(&Failure::in_file(path, message.into()).text()).to_string());
}

/// Loads a command's one module, and never frees it: that would take a third as long as loading it.
pub fn load_for_good(path: &Path) -> Result<&'static Module<'static>, Failure> {
    Ok(Box::leak(Box::new(load(Box::leak(Box::new(Context::create())), path)?)))
}

/// Writes a file, and replaces an existing one only once the new content is complete.
pub fn write(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    write_sized(path, 0, content)
}

/// As [`write`], for content that has at least `length` bytes.
pub fn write_sized(
    path: &Path,
    length: usize,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    let buffered = |sink: &mut dyn Write| {
        let mut sink = BufWriter::with_capacity(1 << 16, sink);
        content(&mut sink).and_then(|()| sink.flush())
    };
    let outcome = match fs::metadata(path) {
        _ if is_standard_stream(path) => buffered(&mut io::stdout().lock()),
        // A device or a pipe cannot be replaced.
        Ok(existing) if !existing.is_file() => fs::File::create(path).and_then(|mut file| buffered(&mut file)),
        Ok(existing) => {
            fs::canonicalize(path).and_then(|target| replace(&target, existing.permissions(), length, buffered))
        }
        Err(_) => replace(path, fs::Permissions::from_mode(0o666), length, buffered),
    };
    match outcome {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::io(path, "write", &error)),
        _ => Ok(()),
    }
}

fn replace(
    path: &Path,
    permissions: fs::Permissions,
    length: usize,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Its own errors would name the temporary file, which the user never asked for.
    let plain = |error: io::Error| io::Error::from(error.kind());
    // An interrupt would leave the temporary file behind.
    interrupts::deferred(|| {
        let mut file =
            tempfile::Builder::new().prefix(".disan").permissions(permissions).tempfile_in(folder).map_err(plain)?;
        // Without this, ext4 starts to write the file out before it lets it replace another.
        let _ = rustix::fs::fallocate(&file, rustix::fs::FallocateFlags::KEEP_SIZE, 0, length as u64);
        content(file.as_file_mut())?;
        file.persist(path).map(drop).map_err(|error| error.error)
    })?
}
