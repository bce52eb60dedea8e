//! What rspirv's grammar does not say.

use rspirv::spirv::Capability::{self, *};
use rspirv::spirv::ExecutionMode;

use super::feature::{Feature, Row};
use crate::options::Version;

macro_rules! feature {
    ($name:literal, $extensions:expr $(, core $core:ident)? $(, capability $capability:expr)?) => {
        Feature::Row(&Row {
            name: $name,
            extensions: &$extensions,
            core: [$(Version::$core)?].first().copied(),
            capability: [$($capability)?].first().copied(),
        })
    };
}

/// Runs of capabilities, from the first to the last, and the version that brought them into the core.
pub(super) const CORE_SINCE: [(Capability, Capability, Version); 5] = [
    (SubgroupDispatch, PipeStorage, Version::V1_1),
    (GroupNonUniform, GroupNonUniformQuad, Version::V1_3),
    (DenormPreserve, RoundingModeRTZ, Version::V1_4),
    (UniformDecoration, UniformDecoration, Version::V1_6),
    (DotProductInputAll, DotProduct, Version::V1_6),
];

/// Capabilities that build on another feature.
pub(super) const IMPLIED: [(Capability, Feature); 2] = [
    (GroupNonUniformRotateKHR, Feature::Capability(GroupNonUniform)),
    (AtomicFloat16AddEXT, feature!("an atomic sum of floats", ["SPV_EXT_shader_atomic_float_add"])),
];

pub const WRAP_FLAGS: Feature = feature!("a flag against wrapping", ["SPV_KHR_no_integer_wrap_decoration"], core V1_4);
pub const UNROLL_COUNT: Feature = feature!("an unroll count", [], core V1_4);
pub const BYTE_RANGE: Feature = feature!("MaxByteOffset", [], core V1_1);
pub const DECORATION_BY_ID: Feature = feature!("a decoration with a constant", [], core V1_2);
pub const TEXEL_SIGN: Feature = feature!("an unsigned texel", [], core V1_4);
pub const ANY_BROADCAST: Feature = feature!("a broadcast from a work-item that is not constant", [], core V1_5);
pub const LINK_ONCE: Feature = feature!("LinkOnceODR", ["SPV_KHR_linkonce_odr"]);
pub const ANY_FORMAT: Feature =
    feature!("a format outside constant memory", ["SPV_EXT_relaxed_printf_string_address_space"]);
pub const FINE_FAST_MATH: Feature =
    feature!("contract", ["SPV_INTEL_fp_fast_math_mode"], capability FPFastMathModeINTEL as u32);
pub const OPT_NONE: Feature =
    feature!("optnone", ["SPV_EXT_optnone", "SPV_INTEL_optnone"], capability OptNoneEXT as u32);
/// `HostAccess`, `InitMode` and `ImplementInCSR` in the only form that icpx allows. spirv-val does not know it.
pub const OLDER_GLOBAL_DECORATIONS: Feature =
    feature!("a device global", ["SPV_INTEL_global_variable_decorations"], capability 6146);

/// What an execution mode takes besides its capability.
pub fn of_mode(mode: ExecutionMode) -> Option<Feature> {
    const STRUCTORS: Feature = feature!("a global's constructor or destructor", [], core V1_1);
    matches!(mode, ExecutionMode::Initializer | ExecutionMode::Finalizer).then_some(STRUCTORS)
}
