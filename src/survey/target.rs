//! The targets that modules are made for.

use std::ffi::CStr;

use crate::Error;
use crate::llvm::Module;

/// SPIR's address spaces.
pub mod address_space {
    pub const PRIVATE: u32 = 0;
    pub const GLOBAL: u32 = 1;
    pub const CONSTANT: u32 = 2;
    pub const LOCAL: u32 = 3;
    pub const GENERIC: u32 = 4;
    /// Intel's two subsets of the global space.
    pub const GLOBAL_DEVICE: u32 = 5;
    pub const GLOBAL_HOST: u32 = 6;
    pub const INPUT: u32 = 7;
    /// Functions, where a compiler gives them a space of their own.
    pub const CODE: u32 = 9;
}

const LAYOUT_32: &CStr = c"e-p:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024";
const LAYOUT_64: &CStr = c"e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024";

/// The kinds of target that disan has work for.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Target {
    Spir { pointer_bits: u32 },
    Ptx,
    Other,
}

impl Target {
    /// The triple is read here because LLVM does not know Intel's ahead-of-time forms, such as `spir64_gen`.
    pub fn of(module: Module<'_>) -> Self {
        let triple = module.triple();
        let architecture = triple.split(['-', '_']).next().unwrap_or_default();
        match architecture.split_once("v1.").map_or(architecture, |(name, _version)| name) {
            "spir" | "spirv32" => Self::Spir { pointer_bits: 32 },
            "spir64" | "spirv64" => Self::Spir { pointer_bits: 64 },
            // With an operating system, this is a shader's target.
            "spirv" if triple == "spirv-unknown-unknown" => Self::Spir { pointer_bits: 64 },
            // What a linker leaves of a unit without code.
            "" if module.functions().next().is_none() && module.units().next().is_some() => {
                Self::Spir { pointer_bits: 64 }
            }
            "nvptx" | "nvptx64" => Self::Ptx,
            _ => Self::Other,
        }
    }
}

/// Checks that the module is for a SPIR target, and gives it that target's data layout if it has none.
pub fn adopt(module: Module<'_>) -> Result<(), Error> {
    let Target::Spir { pointer_bits } = Target::of(module) else {
        return Err(Error::Target { found: module.triple(), expected: "spir, spir64, spirv32 or spirv64" });
    };
    if !module.has_data_layout() {
        module.set_data_layout(if pointer_bits == 32 { LAYOUT_32 } else { LAYOUT_64 });
    }
    match (0..=address_space::GENERIC).map(|space| module.pointer_bits(space)).find(|&bits| bits != pointer_bits) {
        Some(bits) => Err(Error::InvalidCode(format!(
            "its data layout has {bits}-bit pointers, but its target is {}",
            module.triple()
        ))),
        None => Ok(()),
    }
}
