//! Makes optimized `-g` builds of SYCL and OpenCL kernels come out as valid SPIR-V, with their variables.
//!
//! ```
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let text = r#"
//!     target triple = "spir64"
//!     define spir_kernel void @k() { ret void }
//! "#;
//! let context = disan::inkwell::context::Context::create();
//! let module = disan::load(&context, text.into())?;
//! let conversion = disan::convert(&module, &disan::Options::default())?;
//! assert_eq!(conversion.spirv.to_words()[0], 0x0723_0203);
//! assert!(conversion.warnings.is_empty());
//! # Ok(())
//! # }
//! ```
#![warn(missing_docs)]

mod builtins;
pub mod conform;
mod error;
mod expr;
mod finding;
pub mod hazards;
mod llvm;
mod options;
mod sanitize;
mod spirv;
mod target;

use std::io;

pub use error::{Error, Place};
pub use finding::{Finding, Position, Severity};
pub use inkwell;
pub use llvm::{LoadError, VERSION as LLVM_VERSION, load};
pub use options::{DebugSet, Extensions, Options, Version};

use llvm::{Module, Verdict};
use sanitize::{Profile, Sanitizer};

/// A SPIR-V module.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Spirv {
    sections: Vec<Vec<u32>>,
}

impl Spirv {
    /// The module's words.
    pub fn to_words(&self) -> Vec<u32> {
        self.sections.concat()
    }

    /// Writes the module as a `.spv` file, in this machine's byte order.
    pub fn write_to(&self, mut output: impl io::Write) -> io::Result<()> {
        self.sections.iter().try_for_each(|section| output.write_all(bytemuck::cast_slice(section)))
    }
}

/// The result of [`convert`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Conversion {
    /// The converted module.
    pub spirv: Spirv,
    /// What the debugger will not show, once for each variable and cause.
    pub warnings: Vec<Finding>,
}

/// Converts a module to SPIR-V. Its debug info is sanitized in place on the way.
pub fn convert(module: &inkwell::module::Module<'_>, options: &Options) -> Result<Conversion, Error> {
    let module = Module::new(module);
    target::adopt(module)?;
    let complaint = verify(module)?;
    let mut sanitizer =
        options.debug_set.map(|set| Sanitizer::run(module, Profile::new(set, options.compute), complaint));
    let spirv = Spirv { sections: spirv::generate(module, options, sanitizer.as_mut())? };
    Ok(Conversion { spirv, warnings: sanitizer.map(|sanitizer| sanitizer.findings(false)).unwrap_or_default() })
}

/// Refuses invalid code, and gives the verifier's complaint if only the debug info is invalid.
fn verify(module: Module<'_>) -> Result<Option<String>, Error> {
    match module.verify() {
        Verdict::Valid => Ok(None),
        Verdict::BrokenDebugInfo(complaint) => Ok(Some(complaint)),
        Verdict::BrokenCode(complaint) => Err(Error::InvalidCode(complaint)),
    }
}
