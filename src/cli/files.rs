//! Reading inputs and writing outputs, with their failures.

use std::fs;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use disan::inkwell::context::Context;
use disan::inkwell::module::Module;
use disan::{Input, LoadError};

use super::messages::Failure;
use super::output;
pub use super::output::is_standard_stream;
use super::system::crash;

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

/// Whether the file can be read a second time.
pub fn is_regular(path: &Path) -> bool {
    !is_standard_stream(path) && path.is_file()
}

/// Runs `load`, and has a crash in it, or after it, blame the file.
pub fn parse<T>(path: &Path, load: impl FnOnce() -> T) -> T {
    on_crash(path, "LLVM's reader crashed on this file: it is damaged, or memory ran out");
    let module = load();
    on_crash(path, "disan crashed on this file: it is damaged, memory ran out, or disan has a fault");
    module
}

pub fn on_crash(path: &Path, message: &str) {
    crash::on_crash(anstream::adapter::strip_str(&Failure::in_file(path, message.into()).text()).to_string());
}

/// For a command's one module, which is never freed: that would take a third as long as loading it.
fn lasting_context() -> &'static Context {
    Box::leak(Box::new(Context::create()))
}

pub fn parse_input(path: &Path, bytes: Vec<u8>) -> Result<Input<'static>, LoadError> {
    parse(path, || Input::read(lasting_context(), bytes))
}

pub fn load_for_good(path: &Path) -> Result<&'static Module<'static>, Failure> {
    let bytes = read(path)?;
    let module = parse(path, || disan::load(lasting_context(), bytes)).map_err(|error| Failure::load(path, &error))?;
    Ok(Box::leak(Box::new(module)))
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
    let (name, outcome) = if is_standard_stream(path) {
        (Path::new("<stdout>"), buffered(&mut io::stdout().lock()))
    } else {
        (path, output::write(path, length, buffered))
    };
    match outcome {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::io(name, "write", &error)),
        _ => Ok(()),
    }
}
