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

pub mod bitcode;
mod builtins;
pub mod conform;
mod declares;
mod expr;
mod findings;
mod grammar;
pub mod hazards;
mod input;
mod llvm;
mod options;
mod pipeline;
#[cfg(feature = "plugin")]
mod plugin;
#[cfg(feature = "plugin")]
mod plugin_entry;
mod prepare;
mod sanitize;
mod spirv;
mod survey;
pub mod unpack;

pub use findings::{Error, Finding, Place, Position, Severity, diagnostics, report};
pub use inkwell;
pub use input::Input;
pub use llvm::{LoadError, VERSION as LLVM_VERSION, load, major_of as llvm_major, to_bitcode, to_text};
pub use options::{Contraction, DebugSet, Extensions, Notes, Options, Profile, SanitizeOptions, Version, flags};
pub use pipeline::{Conversion, Spirv, convert, report, sanitize};
pub use prepare::prepare;
