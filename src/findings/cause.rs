//! The reasons for which debug info is lost, each with its code, its words and its remedy.

use std::fmt;

use crate::expr::{Operation, Problem};

/// Why no instructions can be added to compute a value.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Obstacle {
    SwitchedOff,
    /// The function has explicit SIMD or matrices, whose compilers are not known to take them.
    SpecialFunction,
    Load,
    /// It would take this capability, which the code does not need.
    Capability(&'static str),
}

/// Why something is lost.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) enum Cause {
    Expression(Problem),
    /// The set lacks this operation, or has no room for the operands, and the value cannot be computed.
    Uncomputed {
        operation: Option<Operation>,
        obstacle: Obstacle,
        fits_200: bool,
    },
    /// The value has a type, or is a constant, that no record can name.
    UnusableValue,
    DefinedLater,
    Unreachable,
    Barrier,
    /// Only added instructions would keep a driver from showing a wrong value.
    Unguarded {
        is_barrier: bool,
    },
    UndefinedLanes,
    /// The memory that holds it changes, and no record says to what.
    UntrackedStore,
    /// The node is malformed, for this reason.
    Broken(&'static str),
    /// LLVM's verifier has this complaint.
    BrokenModule(String),
    GlobalExpression,
    /// SPIR-V holds the global in a form that debug info cannot name.
    GlobalStorage,
    StaticValue,
    BaseAsMember,
    Language,
    /// The embedded text of a file is dropped, for this reason.
    SourceText(&'static str),
    Label,
    WideEnumerator {
        fits_opencl: bool,
    },
    ArrayLength,
    /// An unknown length can only be given as 1.
    ArrayOfOne,
    ArrayLowerBound,
    /// The type is shown without its content, for this reason.
    OpaqueType(&'static str),
    /// The member is left out, for this reason.
    Member(&'static str),
    BitField,
    Variants,
    TemplateParameter,
    LongName,
    LongList,
    TypedefName,
    Import {
        fits_nonsemantic: bool,
    },
    Macros,
    OnlyLines,
    PtxVersion,
    NonAsciiName,
    /// No repair mends this fault.
    Stripped(String),
    TooManyIds {
        keeps_lines: bool,
    },
}

/// The reasons for [`Cause::OpaqueType`] that have a remedy.
pub(crate) const PACKED_OR_PADDED: &str = "its elements are packed or padded";
pub(crate) const VARIABLE_ROWS: &str = "the length of its rows is known only at run time";

/// How much of what a debugger shows is affected.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Weight {
    /// Nearly every program loses it, or no debugger would have shown it.
    Detail,
    /// A part of a type or a scope.
    Declaration,
    /// A variable's value.
    Value,
    /// All of the module, or the build itself.
    Module,
}

impl Cause {
    pub(super) fn code(&self) -> &'static str {
        match self {
            Self::Expression(problem) if problem.is_ambiguity() => "ambiguous-expression",
            Self::Expression(Problem::Malformed) | Self::Broken(_) | Self::BrokenModule(_) => "broken-debug-info",
            Self::Expression(_) | Self::UnusableValue | Self::GlobalExpression | Self::GlobalStorage => "inexpressible",
            Self::Uncomputed { obstacle: Obstacle::SwitchedOff | Obstacle::SpecialFunction, .. }
            | Self::Unguarded { .. } => "not-computed",
            Self::Uncomputed { obstacle: Obstacle::Load, .. } => "needs-load",
            Self::Uncomputed { obstacle: Obstacle::Capability(_), .. } => "needs-capability",
            Self::DefinedLater => "defined-later",
            Self::Unreachable => "unreachable",
            Self::Barrier => "barrier",
            Self::UntrackedStore => "untracked-store",
            Self::Label => "label",
            Self::WideEnumerator { .. } => "enumerator",
            Self::ArrayLength | Self::ArrayOfOne | Self::ArrayLowerBound => "array-bounds",
            Self::OpaqueType(_) | Self::Variants => "type",
            Self::Language | Self::SourceText(_) | Self::UndefinedLanes => "inexpressible",
            Self::Member(_) | Self::BitField | Self::StaticValue | Self::BaseAsMember => "member",
            Self::TemplateParameter => "template-parameter",
            Self::LongName | Self::LongList => "too-long",
            Self::TypedefName => "typedef-name",
            Self::Import { .. } => "using-declaration",
            Self::Macros => "macros",
            Self::OnlyLines => "ptx-lines",
            Self::PtxVersion => "ptx-version",
            Self::NonAsciiName => "ptx-name",
            Self::Stripped(_) | Self::TooManyIds { .. } => "stripped",
        }
    }

    /// What would keep it. `in_memory` is the way to keep the subject in memory, if there is one.
    pub(super) fn remedy(&self, in_memory: Option<&'static str>) -> Option<&'static str> {
        Some(match self {
            Self::Uncomputed { obstacle: Obstacle::SwitchedOff, fits_200: true, .. } => {
                "leaving out `--no-compute` would keep it, and so would `--debug-set nonsemantic-200`"
            }
            Self::Uncomputed { obstacle: Obstacle::SwitchedOff, .. } | Self::Unguarded { .. } => {
                "leaving out `--no-compute` would keep it"
            }
            Self::Uncomputed { fits_200: true, .. } | Self::BitField => "`--debug-set nonsemantic-200` would keep it",
            Self::Import { fits_nonsemantic: true } | Self::ArrayOfOne => "`--debug-set nonsemantic-100` would keep it",
            Self::WideEnumerator { fits_opencl: true } | Self::BaseAsMember => "`--debug-set opencl-100` would keep it",
            Self::Expression(Problem::Malformed) => return None,
            Self::Expression(_) | Self::Uncomputed { .. } | Self::UnusableValue | Self::DefinedLater => in_memory?,
            Self::UntrackedStore | Self::GlobalExpression => in_memory?,
            Self::OpaqueType(PACKED_OR_PADDED) => "a plain array of the same elements would be shown",
            Self::OpaqueType(VARIABLE_ROWS) => "rows of a constant length would be shown",
            Self::ArrayLength => "a constant length would be shown; in gdb, `print NAME[0]@N` shows N elements",
            Self::ArrayLowerBound => "in the debugger, subtract the lower bound from each index",
            Self::LongName => "a shorter name, or shorter template arguments, would be kept whole",
            Self::LongList => "splitting it in two would keep them",
            Self::BrokenModule(_) | Self::Stripped(_) => "the compiler or pass that wrote this module is at fault",
            Self::TooManyIds { .. } => {
                "splitting the module would keep it; for SYCL, link with `-fsycl-device-code-split=per_kernel`"
            }
            Self::OnlyLines => "`--for ptx` keeps them, for a ptxas that is given `-g`",
            Self::PtxVersion => "give llc `-mattr=+ptx70` or later",
            Self::NonAsciiName => "give llc `-asm-verbose=false`",
            Self::Language => "the set nonsemantic-200 has Fortran, Julia, Python, Rust and D",
            _ => return None,
        })
    }

    pub(super) fn weight(&self) -> Weight {
        match self {
            Self::TypedefName | Self::Macros | Self::Barrier | Self::UndefinedLanes => Weight::Detail,
            Self::BaseAsMember | Self::Language | Self::SourceText(_) | Self::Unreachable => Weight::Detail,
            Self::BrokenModule(_) | Self::Stripped(_) | Self::TooManyIds { .. } => Weight::Module,
            Self::OnlyLines | Self::PtxVersion | Self::NonAsciiName => Weight::Module,
            Self::Expression(_) | Self::Uncomputed { .. } | Self::UnusableValue | Self::DefinedLater => Weight::Value,
            Self::Unguarded { .. } | Self::UntrackedStore | Self::Broken(_) => Weight::Value,
            Self::GlobalExpression | Self::GlobalStorage => Weight::Value,
            Self::StaticValue | Self::Label | Self::WideEnumerator { .. } | Self::Import { .. } => Weight::Declaration,
            Self::ArrayLength | Self::ArrayOfOne | Self::ArrayLowerBound | Self::OpaqueType(_) => Weight::Declaration,
            Self::Member(_) | Self::BitField | Self::Variants | Self::TemplateParameter => Weight::Declaration,
            Self::LongName | Self::LongList => Weight::Declaration,
        }
    }

    pub(super) fn message(&self, subject: &str) -> String {
        let gone = |reason: &dyn fmt::Display| format!("{subject} is shown as optimized out here: {reason}");
        match self {
            Self::Expression(problem) => gone(problem),
            Self::Uncomputed { operation, obstacle, .. } => {
                let what = operation.map_or("its value".into(), Operation::name);
                let why = match obstacle {
                    Obstacle::SwitchedOff => "is switched off".into(),
                    Obstacle::SpecialFunction => "is not safe in a function with ESIMD or matrices".into(),
                    Obstacle::Load => "would read memory".into(),
                    Obstacle::Capability(name) => format!("needs the {name} capability, which the code does not use"),
                };
                gone(&format_args!("{what} cannot be expressed, and computing it {why}"))
            }
            Self::UnusableValue => gone(&"SPIR-V has no such value"),
            Self::DefinedLater => gone(&"the optimizer left its value uncomputed until after its next assignment"),
            Self::Unreachable => format!("{subject} loses a location in code that never runs"),
            Self::Barrier => gone(&"its location does not outlast a barrier"),
            Self::Unguarded { is_barrier: true } => {
                gone(&"after a barrier, a driver may show another work-item's value")
            }
            Self::Unguarded { is_barrier: false } => {
                gone(&"a driver may show this value too early, or from a register that a callee has overwritten")
            }
            Self::UndefinedLanes => gone(&"in the lanes that the code does not use, the optimizer left no value"),
            Self::UntrackedStore => gone(&"its memory changes, and the debug info does not say to what"),
            Self::Broken(reason) => format!("debug info for {subject} is dropped here: {reason}"),
            Self::BrokenModule(complaint) => {
                format!("the debug info is invalid, and only its sound parts are kept: {complaint}")
            }
            Self::GlobalExpression => {
                format!("{subject} is shown as optimized out: the optimizer split or re-encoded it")
            }
            Self::GlobalStorage => {
                format!("{subject} is shown as optimized out: SPIR-V has no global variable in its address space")
            }
            Self::StaticValue => format!("{subject} is shown without its value: this module has no such constant"),
            Self::BaseAsMember => format!(
                "{subject} is shown as an unnamed member, and cannot be cast to: the validator refuses this set's base classes"
            ),
            Self::Language => format!("{subject} is shown as OpenCL C: this set has no code for its language"),
            Self::SourceText(reason) => format!("the embedded text of {subject} is dropped: {reason}"),
            Self::Label => format!("{subject} is dropped: no debug set has labels"),
            Self::WideEnumerator { .. } => {
                format!("{subject} is left out: its value is too wide for this module's constants")
            }
            Self::ArrayLength => {
                format!("{subject} gets an unknown length: the debug set has only constant lengths above 0")
            }
            Self::ArrayOfOne => {
                format!(
                    "{subject} is shown with one element: without Int64, this set cannot say that a length is unknown"
                )
            }
            Self::ArrayLowerBound => format!("{subject} is indexed from 0: the debug set has no lower bounds"),
            Self::OpaqueType(reason) => format!("{subject} is shown without its content: {reason}"),
            Self::Member(reason) => format!("{subject} is left out: {reason}"),
            Self::BitField => format!(
                "{subject} is left out: this debug set cannot mark a bit field, and debuggers would show the whole word"
            ),
            Self::Variants => format!("{subject} is shown as a union of its variants: no debug set has variant parts"),
            Self::TemplateParameter => format!("{subject} is left out: the debug set has only types and numbers there"),
            Self::LongName => format!("the name of {subject} is shortened to fit a SPIR-V string"),
            Self::LongList => format!("{subject} loses the elements that do not fit a SPIR-V instruction"),
            Self::TypedefName => {
                format!("{subject} is shown as its underlying type: only basic types can have a typedef")
            }
            Self::Import { .. } => format!("{subject} is dropped: drivers cannot read it in this debug set"),
            Self::OnlyLines => {
                format!("the variables and types of {subject} are dropped: an optimizing ptxas takes only lines")
            }
            Self::PtxVersion => format!("{subject} has macros, which ptxas rejects below PTX 7.0"),
            Self::NonAsciiName => format!(
                "the name of {subject} is not ASCII, and some releases of ptxas reject the comment that llc puts it in"
            ),
            Self::Stripped(complaint) => {
                format!("all debug info is dropped, because it cannot be made valid: {complaint}")
            }
            Self::TooManyIds { keeps_lines } => {
                let what = if *keeps_lines {
                    "all local variables are shown as optimized out"
                } else {
                    "all debug info is dropped"
                };
                format!("{what}: the module would have more ids than SPIR-V allows")
            }
            Self::Macros => format!("the macros of {subject} are dropped: drivers cannot read them"),
        }
    }
}
