//! Loads modules and gives safe, typed views of their code, metadata and debug records.
//!
//! All `unsafe`, the C++ shim and every difference between LLVM versions live here. Each view is a copyable handle
//! that borrows its module. A handle stays valid for that borrow: no value or node is deleted, but by
//! [`Function::with_temporary_code`] and [`Lazy`], which say what they ask in return.
#![allow(unsafe_code)]

/// Declares a non-null handle to an object that LLVM owns.
macro_rules! handle {
    ($(#[$doc:meta])* $name:ident, $target:ty) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
        #[repr(transparent)]
        pub struct $name<'m>(std::ptr::NonNull<$target>, std::marker::PhantomData<&'m ()>);

        impl $name<'_> {
            pub(super) fn from_raw(raw: *mut $target) -> Option<Self> {
                std::ptr::NonNull::new(raw).map(|raw| Self(raw, std::marker::PhantomData))
            }

            /// For results that LLVM's API documents as never null.
            #[allow(dead_code, reason = "not every kind of handle has such a result")]
            pub(super) fn present(raw: *mut $target) -> Self {
                Self::from_raw(raw).expect("LLVM returns no null here")
            }

            pub(super) fn raw(self) -> *mut $target {
                self.0.as_ptr()
            }
        }
    };
}

mod attributes;
mod builder;
mod debug_ffi;
mod ffi;
mod function;
mod global;
mod instruction;
mod kernel_statics;
mod later_lists;
mod lazy;
mod listing;
mod load;
mod metadata;
mod module;
mod names;
mod opcode;
mod other_text;
mod record;
mod rewrite;
mod slice;
mod stack;
mod types;
mod value;
mod walk;

pub use attributes::{Bearer, Place};
pub use builder::Builder;
pub use function::{Block, Cycles, Dominators, Function};
pub use global::{Global, Linkage};
pub use inkwell::{AtomicOrdering, FloatPredicate, IntPredicate};
pub use instruction::{Assembly, AtomicOp, FastMath, Instruction};
pub use lazy::Lazy;
pub use listing::{Listed, Operands};
pub use load::{BITCODE_MAGICS, LoadError, SPIRV_MAGICS, load, load_into, to_bitcode, to_text};
pub use metadata::{Flags, Kind, Language, Link, Node, Spot};
pub use module::{Module, Verdict};
pub use names::demangle;
pub use opcode::Opcode;
pub use record::{Record, RecordFields, RecordKind};
pub use rewrite::NewType;
pub use types::{FloatKind, Type, TypeKind};
pub use value::{AttachmentKind, Value, ValueKind};
pub use walk::NodeWalk;

/// The version of LLVM that this build is linked with.
pub const VERSION: &str = env!("DISAN_LLVM_VERSION");

/// The first number of a version of LLVM, such as 22 in `22.1.0`.
pub fn major_of(version: &str) -> Option<u32> {
    version.split('.').next()?.trim().parse().ok()
}
