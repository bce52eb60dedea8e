//! The one way from a part of SPIR-V to the capability, extension and version that it takes.

use std::fmt;

use rspirv::dr::Operand;
use rspirv::spirv::Capability::{self, *};

use crate::options::{Options, Version};

/// Capabilities from here up were added by extensions.
const FIRST_OF_EXTENSIONS: u32 = 4096;

macro_rules! row {
    ($name:literal, $extensions:expr $(, core $core:ident)? $(, capability $capability:expr)?) => {
        Feature::Row(&Row {
            name: $name,
            extensions: &$extensions,
            core: [$(Version::$core)?].first().copied(),
            capability: [$($capability)?].first().copied(),
        })
    };
}

pub(super) use row;

/// Runs of capabilities, from the first to the last, and the version that brought them into the core.
const CORE_SINCE: [(Capability, Capability, Version); 5] = [
    (SubgroupDispatch, PipeStorage, Version::V1_1),
    (GroupNonUniform, GroupNonUniformQuad, Version::V1_3),
    (DenormPreserve, RoundingModeRTZ, Version::V1_4),
    (UniformDecoration, UniformDecoration, Version::V1_6),
    (DotProductInputAll, DotProduct, Version::V1_6),
];

/// Capabilities that build on another feature.
const IMPLIED: [(Capability, Feature); 2] = [
    (GroupNonUniformRotateKHR, Feature::Capability(GroupNonUniform)),
    (AtomicFloat16AddEXT, row!("an atomic sum of floats", ["SPV_EXT_shader_atomic_float_add"])),
];

/// Extensions that have a capability under another name than the grammar's.
const OTHER_NAMES: [(Capability, &str); 1] = [(TensorFloat32RoundingINTEL, "SPV_INTEL_tensor_float32_conversion")];

/// Something that not every consumer has.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Feature {
    Capability(Capability),
    /// One that rspirv's grammar lacks, or that has no capability.
    Row(&'static Row),
}

#[derive(PartialEq, Eq, Debug)]
pub struct Row {
    pub name: &'static str,
    pub capability: Option<u32>,
    /// Each of these has it.
    pub extensions: &'static [&'static str],
    /// The first version that has it without an extension.
    pub core: Option<Version>,
}

/// How a module gets a feature.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Route {
    Core(Version),
    Extension(&'static str),
}

impl From<Capability> for Feature {
    fn from(capability: Capability) -> Self {
        Self::Capability(capability)
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Capability(capability) => write!(formatter, "{capability:?}"),
            Self::Row(row) => formatter.write_str(row.name),
        }
    }
}

impl Feature {
    pub fn capability(self) -> Option<u32> {
        match self {
            Self::Capability(capability) => Some(capability as u32),
            Self::Row(row) => row.capability,
        }
    }

    /// What a module must also have.
    pub fn implied(self) -> Option<Self> {
        IMPLIED.iter().find(|&&(capability, _)| self == capability.into()).map(|&(_, implied)| implied)
    }

    fn sources(self) -> (Vec<&'static str>, Option<Version>) {
        match self {
            Self::Row(row) => (row.extensions.to_vec(), row.core),
            Self::Capability(capability) => {
                let mut extensions = Operand::Capability(capability).required_extensions();
                extensions.extend(OTHER_NAMES.iter().filter(|(own, _)| *own == capability).map(|&(_, name)| name));
                let is_listed = |&&(first, last, _): &&(_, _, _)| (first..=last).contains(&capability);
                let since = CORE_SINCE.iter().find(is_listed).map(|&(_, _, version)| version);
                if (capability as u32) < FIRST_OF_EXTENSIONS {
                    (Vec::new(), since.or(Some(Version::V1_0)))
                } else {
                    (extensions, since)
                }
            }
        }
    }

    /// The route for a hint: one that the consumer is known to have.
    pub fn offered(self, options: &Options) -> Option<Route> {
        let (extensions, core) = self.sources();
        let named = extensions.into_iter().find(|name| options.extensions.offers(name)).map(Route::Extension);
        named.or(core.filter(|&core| core <= options.max_version.unwrap_or(Version::V1_0)).map(Route::Core))
    }

    /// The route for what the code cannot do without: one that the options do not rule out.
    pub fn allowed(self, options: &Options) -> Option<Route> {
        self.offered(options).or_else(|| {
            let (extensions, core) = self.sources();
            let extension = extensions.into_iter().find(|name| options.extensions.allows(name));
            core.filter(|_| options.max_version.is_none()).map(Route::Core).or(extension.map(Route::Extension))
        })
    }

    /// What it takes, as in "SPIR-V 1.4 or the extension SPV_KHR_float_controls".
    pub fn needs(self) -> String {
        let (extensions, core) = self.sources();
        let extension = extensions.first().map(|name| format!("the extension {name}"));
        core.map(|core| format!("SPIR-V {core}")).into_iter().chain(extension).collect::<Vec<_>>().join(" or ")
    }
}
