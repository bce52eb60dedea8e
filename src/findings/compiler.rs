//! Which compiler wrote a module, as far as a remedy depends on that.

use crate::DebugSet;
use crate::llvm::{self, Link, Module};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Compiler {
    /// icpx, or DPC++ from its open source, compiling SYCL.
    IntelSycl,
    /// Any other clang, with the first number of its version.
    Clang(u32),
    Other,
}

impl Compiler {
    pub fn of(module: Module<'_>) -> Self {
        let Some(producer) = module.units().next().map(|unit| unit.text(Link::Producer)) else { return Self::Other };
        // icpx also compiles OpenMP. A source without kernels leaves no function to tell by.
        let is_sycl = || {
            module.definitions().next().is_none()
                || module.definitions().any(|it| it.global().attribute_text("sycl-module-id").is_some())
        };
        if ["DPC++", "intel/llvm"].iter().any(|mark| producer.contains(mark)) && is_sycl() {
            return Self::IntelSycl;
        }
        let version = producer.split_once("clang version ").and_then(|(_, version)| llvm::major_of(version));
        version.map_or(Self::Other, Self::Clang)
    }

    /// The set that it asks its translator for.
    pub fn debug_set(self) -> DebugSet {
        if self == Self::IntelSycl { DebugSet::NonSemantic200 } else { DebugSet::default() }
    }
}
