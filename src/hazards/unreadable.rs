//! Why a file cannot be checked.

use crate::llvm::LoadError;

#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("cannot read all of the file")]
    Short,
    #[error("the file is truncated or damaged: {0}")]
    Format(#[from] object::Error),
    #[error("the device code in .llvm.offloading is truncated or damaged")]
    Package,
    #[error(transparent)]
    Llvm(#[from] LoadError),
}
