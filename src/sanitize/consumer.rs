//! Who reads the sanitized module, and what each debug set can say.

use crate::DebugSet;
use crate::expr::Reach;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Consumer {
    /// disan's own emitter, writing this set.
    Emitter(DebugSet),
    /// llvm-spirv, writing this set.
    Translator(DebugSet),
    /// llc, which takes every record and every type, and only drops arithmetic.
    Llc,
}

impl Consumer {
    /// `None` for llc, which writes DWARF.
    pub fn dialect(self) -> Option<&'static Dialect> {
        match self {
            Self::Emitter(set) | Self::Translator(set) => Some(Dialect::of(set)),
            Self::Llc => None,
        }
    }

    pub fn is_translator(self) -> bool {
        matches!(self, Self::Translator(_))
    }
}

/// What a debug set can say, such that both the validator and the set's readers take it.
#[derive(Debug)]
pub struct Dialect {
    /// The name that a module imports it by.
    pub import: &'static str,
    /// Its numbers are ids of constants, and it allows no forward reference.
    pub is_non_semantic: bool,
    /// The most that an expression may ask of it.
    pub reach: Reach,
    pub has_bit_fields: bool,
    /// Without them, a base class is an unnamed member.
    pub has_base_classes: bool,
    /// `using` declarations.
    pub has_imports: bool,
    /// Enumerators of 64 bits.
    pub has_wide_enumerators: bool,
    /// Whether an array's count may be 0, which then means "unknown".
    pub has_zero_count: bool,
    /// The draft's further operands and codes: a unit's producer and language, and whether a namespace is inline.
    pub has_draft_operands: bool,
}

const OPENCL_100: Dialect = Dialect {
    import: "OpenCL.DebugInfo.100",
    is_non_semantic: false,
    reach: Reach::Narrowing,
    has_bit_fields: false,
    has_base_classes: true,
    // Its readers expect one operand more than the instruction has, and crash.
    has_imports: false,
    has_wide_enumerators: true,
    has_zero_count: false,
    has_draft_operands: false,
};

const NON_SEMANTIC_100: Dialect = Dialect {
    import: "NonSemantic.Shader.DebugInfo.100",
    is_non_semantic: true,
    reach: Reach::Narrowing,
    has_bit_fields: false,
    // The validator rejects every `DebugTypeInheritance` of this set.
    has_base_classes: false,
    has_imports: true,
    has_wide_enumerators: false,
    has_zero_count: true,
    has_draft_operands: false,
};

const NON_SEMANTIC_200: Dialect = Dialect {
    import: "NonSemantic.Shader.DebugInfo.200",
    reach: Reach::Arithmetic,
    has_bit_fields: true,
    has_draft_operands: true,
    ..NON_SEMANTIC_100
};

impl Dialect {
    pub fn of(set: DebugSet) -> &'static Self {
        match set {
            DebugSet::OpenCl100 => &OPENCL_100,
            DebugSet::NonSemantic100 => &NON_SEMANTIC_100,
            DebugSet::NonSemantic200 => &NON_SEMANTIC_200,
        }
    }
}
