//! Writes an output whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use rustix::fs::{Access, FallocateFlags, PROC_SUPER_MAGIC, access, fallocate, statfs};

use super::system::interrupts;

/// Linux follows no more.
const MAX_LINKS: usize = 40;

/// Replaces an existing file only once the new content, of at least `length` bytes, is complete.
pub fn write(path: &Path, length: usize, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let Some(path) = replaceable(path) else { return content(&mut File::create(path)?) };
    let existing = fs::metadata(&path).ok();
    // An interrupt would leave the temporary file behind.
    interrupts::deferred(|| {
        let mut builder = tempfile::Builder::new();
        let file = builder.prefix(".disan").permissions(Permissions::from_mode(0o666)).tempfile_in(folder_of(&path));
        // Its own errors would name the temporary file, which the user never asked for.
        let mut file = file.map_err(|error| io::Error::from(error.kind()))?;
        if let Some(existing) = existing {
            // Some file systems have no modes.
            let _ = file.as_file().set_permissions(existing.permissions());
        }
        // Without this, ext4 starts to write the file out before it lets it replace another.
        let _ = fallocate(&file, FallocateFlags::KEEP_SIZE, 0, length as u64);
        content(file.as_file_mut())?;
        file.persist(&path).map(drop).map_err(|error| error.error)
    })?
}

/// Where the path's links lead, unless the output has to be written in place: a device, a pipe, a file that the caller
/// holds open, as in `/dev/fd/3`, or a file that is protected from being replaced.
fn replaceable(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let (Ok(file), folder) = (path.symlink_metadata(), folder_of(&path)) else { return Some(path) };
        if !file.is_symlink() {
            let is_writable = |path: &Path| access(path, Access::WRITE_OK).is_ok();
            return (file.is_file() && is_writable(&path) && is_writable(folder)).then_some(path);
        }
        statfs(folder).ok().filter(|system| system.f_type != PROC_SUPER_MAGIC)?;
        path = folder.join(fs::read_link(&path).ok()?);
    }
    None
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}
