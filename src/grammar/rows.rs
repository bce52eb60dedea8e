//! What rspirv's grammar does not say.

use rspirv::spirv::Capability::{FPFastMathModeINTEL, OptNoneEXT};
use rspirv::spirv::ExecutionMode;

use super::feature::{Feature, Row, row};
use crate::options::Version;

pub const WRAP_FLAGS: Feature = row!("a flag against wrapping", ["SPV_KHR_no_integer_wrap_decoration"], core V1_4);
pub const UNROLL_COUNT: Feature = row!("an unroll count", [], core V1_4);
pub const LOOP_DEPENDENCY: Feature = row!("a loop's dependency length", [], core V1_1);
pub const USER_SEMANTIC: Feature = row!("UserSemantic", [], core V1_4);
pub const FAST_MATH_ANYWHERE: Feature = row!("fast math outside arithmetic", [], core V1_6);
pub const THREAD_QUERIES: Feature =
    row!("a query of the hardware thread", ["SPV_INTEL_hw_thread_queries"], capability 6134);
pub const NAMED_SUBGROUP_SIZE: Feature =
    row!("a named sub-group size", ["SPV_INTEL_subgroup_requirements"], capability 6445);
pub const BYTE_RANGE: Feature = row!("MaxByteOffset", [], core V1_1);
pub const DECORATION_BY_ID: Feature = row!("a decoration with a constant", [], core V1_2);
pub const TEXEL_SIGN: Feature = row!("an unsigned texel", [], core V1_4);
pub const ANY_BROADCAST: Feature = row!("a broadcast from a work-item that is not constant", [], core V1_5);
pub const LINK_ONCE: Feature = row!("LinkOnceODR", ["SPV_KHR_linkonce_odr"]);
pub const ANY_FORMAT: Feature =
    row!("a format outside constant memory", ["SPV_EXT_relaxed_printf_string_address_space"]);
pub const FINE_FAST_MATH: Feature =
    row!("contract", ["SPV_INTEL_fp_fast_math_mode"], capability FPFastMathModeINTEL as u32);
pub const OPT_NONE: Feature = row!("optnone", ["SPV_EXT_optnone", "SPV_INTEL_optnone"], capability OptNoneEXT as u32);
/// `HostAccess`, `InitMode` and `ImplementInCSR` in the only form that icpx allows. spirv-val does not know it.
pub const OLDER_GLOBAL_DECORATIONS: Feature =
    row!("a device global", ["SPV_INTEL_global_variable_decorations"], capability 6146);

/// What an execution mode takes besides its capability.
pub fn of_mode(mode: ExecutionMode) -> Option<Feature> {
    const STRUCTORS: Feature = row!("a global's constructor or destructor", [], core V1_1);
    matches!(mode, ExecutionMode::Initializer | ExecutionMode::Finalizer).then_some(STRUCTORS)
}

/// The execution mode of [`NAMED_SUBGROUP_SIZE`].
pub const NAMED_SUBGROUP_SIZE_MODE: u32 = 6446;
/// The decoration that gives an argument of an indirect call an attribute.
pub const ARGUMENT_ATTRIBUTE: u32 = 6409;
/// The built-in variables of [`THREAD_QUERIES`].
pub const THREAD_VARIABLES: [(&str, u32); 2] = [("SubDeviceIDINTEL", 6135), ("GlobalHWThreadIDINTEL", 6136)];

const JOINT_MATRIX: [&str; 1] = ["SPV_INTEL_joint_matrix"];
pub const MATRIX_OF_TF32: Feature = row!("a matrix of tf32", JOINT_MATRIX, capability 6436);
pub const MATRIX_OF_BFLOAT: Feature = row!("a matrix of bfloat16", JOINT_MATRIX, capability 6437);
const MATRIX_ELEMENTS: Feature = row!("access to a matrix's elements", JOINT_MATRIX, capability 6435);
const MATRIX_PREFETCH: Feature = row!("a matrix prefetch", JOINT_MATRIX, capability 6411);
const MATRIX_CHECKED: Feature = row!("a checked matrix access", JOINT_MATRIX, capability 6192);
const MATRIX_OFFSET: Feature = row!("a matrix access at an offset", JOINT_MATRIX, capability 6238);
const COMPLEX: Feature = row!("complex arithmetic", ["SPV_INTEL_complex_float_mul_div"], capability 6414);

/// An instruction that rspirv's grammar lacks. It has a result if its call has one.
#[derive(PartialEq, Eq, Debug)]
pub struct Draft {
    pub name: &'static str,
    pub opcode: u32,
    pub feature: Feature,
    /// The operands that are literals. All others are ids.
    pub literals: &'static [usize],
}

const fn draft(name: &'static str, opcode: u32, feature: Feature, literals: &'static [usize]) -> Draft {
    Draft { name, opcode, feature, literals }
}

pub static DRAFTS: [Draft; 10] = [
    draft("CooperativeMatrixLoadCheckedINTEL", 6193, MATRIX_CHECKED, &[7, 8]),
    draft("CooperativeMatrixStoreCheckedINTEL", 6194, MATRIX_CHECKED, &[8, 9]),
    draft("CooperativeMatrixConstructCheckedINTEL", 6195, MATRIX_CHECKED, &[]),
    draft("CooperativeMatrixLoadOffsetINTEL", 6239, MATRIX_OFFSET, &[5, 6]),
    draft("CooperativeMatrixStoreOffsetINTEL", 6240, MATRIX_OFFSET, &[6, 7]),
    draft("CooperativeMatrixPrefetchINTEL", 6449, MATRIX_PREFETCH, &[3]),
    draft("CooperativeMatrixApplyFunctionINTEL", 6448, MATRIX_ELEMENTS, &[]),
    draft("JointMatrixGetElementCoordINTEL", 6440, MATRIX_ELEMENTS, &[]),
    draft("ComplexFMulINTEL", 6415, COMPLEX, &[]),
    draft("ComplexFDivINTEL", 6416, COMPLEX, &[]),
];

/// Names that instructions had before they came into the core, or were renamed.
pub fn current_name(name: &str) -> &str {
    match name {
        "CooperativeMatrixGetElementCoordINTEL" => "JointMatrixGetElementCoordINTEL",
        // A matrix is all that compilers make one for, and its pointer has a type here.
        "UntypedAccessChainKHR" => "AccessChain",
        "ConvertFToTF32INTEL" => "RoundFToTF32INTEL",
        _ if name.contains("Dot") => name.strip_suffix("KHR").unwrap_or(name),
        _ => name,
    }
}
