//! What becomes of each global variable.

use super::address_space;
use crate::builtins;
use crate::llvm::{Global, Linkage, TypeKind};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Storage {
    /// An `OpVariable` of the module, which debug info can name.
    Variable,
    /// An `OpVariable` in global memory that each use casts back, since no variable is generic. DPC++ puts the names
    /// of specialization constants there.
    Relocated,
    /// Each function that uses it gets a copy, since SPIR-V cannot hold it as it is.
    Copied,
    /// An `OpVariable` that each thread of ESIMD has for itself.
    Register,
    /// Another module defines it.
    Imported,
    /// It only carries information for LLVM itself.
    Absent,
}

impl Storage {
    pub fn of(global: Global<'_>) -> Self {
        match global.value().ty().kind() {
            _ if global.is_compiler_data() => Self::Absent,
            _ if builtins::variable(global.value().name()).is_some() => Self::Copied,
            TypeKind::Pointer(address_space::PRIVATE) if global.attribute_text("VCGlobalVariable").is_some() => {
                Self::Register
            }
            TypeKind::Pointer(address_space::PRIVATE) => Self::Copied,
            _ if global.is_declaration() || global.linkage() == Linkage::AvailableExternally => Self::Imported,
            TypeKind::Pointer(address_space::GENERIC) if global.linkage() == Linkage::Local => Self::Relocated,
            _ => Self::Variable,
        }
    }
}
