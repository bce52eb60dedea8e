//! Rewrites a module's debug info until a [`Consumer`] can take all of it, and records what that costs.
//!
//! | Step | Gives |
//! |---|---|
//! | [`verify`], then [`repair`] | A module in which every scope and record belongs to its function |
//! | [`Locator`] | Records that the consumer can say, each with one operand that is defined before it |
//! | [`Catalog::decide`] | The nearest true form of every type, list and global |
//! | [`mend_for_translator`], [`mend_for_ptxas`] | The same decisions as LLVM's nodes. The emitter writes them as SPIR-V |

mod catalog;
mod constants;
mod consumer;
mod locations;
mod ptx;
mod repair;
mod substitute;
mod translator;
mod types;
mod verification;

pub use catalog::{
    Catalog, CompositeKind, Constant, Content, Enumeration, MAX_STRING, MAX_WORDS, Member, Shape, composite_kind,
    language_code, shortened,
};
pub use consumer::{Consumer, Dialect};
pub use locations::{Detached, Located, Locator, Means, Stated, Tracer};
pub use ptx::mend_for_ptxas;
pub use repair::repair;
pub use translator::mend_for_translator;
pub use verification::{Verified, strip_if_broken, verify, verify_piecemeal};
