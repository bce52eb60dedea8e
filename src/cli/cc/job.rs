//! One of the programs that a compiler's driver runs, with its arguments.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::process::Command;

/// The flags that say what the compiler proper writes.
pub const BITCODE: &str = "-emit-llvm-bc";
pub const OBJECT: &str = "-emit-obj";
pub const ASSEMBLY: &str = "-S";
const PRODUCTS: [&str; 4] = [BITCODE, "-emit-llvm", OBJECT, ASSEMBLY];

pub const NO_PASSES: &str = "-disable-llvm-passes";
pub const DEBUG_INFO: &str = "-debug-info-kind=";

/// Holds the flags of a disan that runs ccache, which can give the next disan none, nor the word `cc`.
pub const UNDER_CCACHE: &str = "DISAN_UNDER_CCACHE";

/// The program comes first, so this is never empty.
#[derive(Clone)]
pub struct Job(pub Vec<OsString>);

pub fn starts_with(word: &OsStr, start: &str) -> bool {
    word.as_bytes().starts_with(start.as_bytes())
}

impl Job {
    pub fn program(&self) -> &Path {
        Path::new(&self.0[0])
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(self.program());
        command.args(&self.0[1..]).env_remove(UNDER_CCACHE);
        command
    }

    pub fn is(&self, name: &str) -> bool {
        self.program().file_name().is_some_and(|own| starts_with(own, name))
    }

    pub fn has(&self, flag: impl AsRef<OsStr>) -> bool {
        self.0.iter().any(|word| word == flag.as_ref())
    }

    /// The rest of each argument that starts so.
    pub fn joined<'j>(&'j self, start: &'j str) -> impl Iterator<Item = &'j str> {
        self.0.iter().filter_map(move |word| word.to_str()?.strip_prefix(start))
    }

    fn index_of_value(&self, flag: &str) -> Option<usize> {
        self.0[..self.0.len() - 1].iter().rposition(|word| word == flag).map(|index| index + 1)
    }

    pub fn value(&self, flag: &str) -> Option<&OsStr> {
        self.index_of_value(flag).map(|index| &*self.0[index])
    }

    pub fn with_value(mut self, flag: &str, value: impl Into<OsString>) -> Self {
        if let Some(index) = self.index_of_value(flag) {
            self.0[index] = value.into();
        }
        self
    }

    pub fn with(mut self, words: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.0.extend(words.into_iter().map(Into::into));
        self
    }

    /// Adds flags for a driver, which takes all after `--` for files.
    pub fn with_flags(mut self, flags: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let end = self.0.iter().position(|word| word == "--").unwrap_or(self.0.len());
        self.0.splice(end..end, flags.into_iter().map(Into::into));
        self
    }

    pub fn output(&self) -> Option<&Path> {
        self.value("-o").map(Path::new)
    }

    /// Whether this is the compiler proper.
    pub fn is_compiler(&self) -> bool {
        self.0.get(1).is_some_and(|word| word == "-cc1")
    }

    /// The compiler's input follows its language.
    pub fn source(&self) -> Option<&Path> {
        self.0.get(self.index_of_value("-x")? + 1).map(Path::new)
    }

    pub fn with_source(mut self, source: &Path) -> Self {
        if let Some(word) = self.index_of_value("-x").and_then(|index| self.0.get_mut(index + 1)) {
            *word = source.into();
        }
        self
    }

    pub fn product(&self) -> Option<&'static str> {
        self.0.iter().rev().find_map(|word| PRODUCTS.into_iter().find(|product| word == product))
    }

    pub fn writing(mut self, product: &str, output: &Path) -> Self {
        for word in self.0.iter_mut().filter(|word| PRODUCTS.iter().any(|product| *word == product)) {
            *word = product.into();
        }
        self.with_value("-o", output)
    }

    /// Such as `spir64` or `spirv32v1.2`, if it compiles kernels for SPIR. Shaders are another kind of SPIR-V.
    pub fn spir_architecture(&self) -> Option<&str> {
        let triple = self.value("-triple").filter(|_| self.is_compiler() && self.product().is_some())?.to_str()?;
        triple.split('-').next().filter(|name| name.starts_with("spir") && !triple.contains("vulkan"))
    }

    pub fn debugs_device_code(&self) -> bool {
        self.spir_architecture().is_some() && self.joined(DEBUG_INFO).next().is_some()
    }
}
