//! The code generator and the debug emitter.
//!
//! `lower` walks LLVM's module once. It has `build` and `library`, which know no LLVM, make the instructions, and
//! those stream into the sections of a `writer`.

mod attempts;
mod build;
mod debug;
mod library;
mod lower;
mod refusal;
mod section;
mod writer;

pub use attempts::generate;
use build::types;
pub use refusal::Refusal;
use refusal::Result;

/// A module's words, in the chunks that they were built in.
pub type Words = Vec<Vec<u32>>;
