//! The functions that a module calls without defining them: what each name stands for.
//!
//! This is knowledge only. The code generator lowers a [`Builtin`], and the sanitizer asks which ones synchronize.

mod change;
mod extensions;
mod friendly;
mod integers;
pub mod intrinsics;
mod opencl;
mod shapes;
mod signature;

pub use change::Change;
pub use friendly::{Postfix, Query, variable};
pub use integers::{Formula, Integer};
pub use intrinsics::{Arrangement, Constrained, Extreme, Intrinsic, Masked, Spread};
pub use signature::{Class, Handle, Parameter, Signature, image_named, matrix_named};

use rspirv::grammar;
use rspirv::spirv::{FPRoundingMode, GroupOperation, MemorySemantics, Op, OpenclStd100Op, Scope};

/// One instruction for each class of operand.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct ByClass {
    pub signed: Op,
    pub unsigned: Op,
    pub float: Op,
}

impl ByClass {
    pub const fn same(op: Op) -> Self {
        Self { signed: op, unsigned: op, float: op }
    }

    pub fn pick(self, class: Class) -> Op {
        match class {
            Class::Signed => self.signed,
            Class::Float => self.float,
            _ => self.unsigned,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Atomic {
    /// Takes a pointer and the instruction's values.
    Plain(ByClass),
    /// Adds the negated value if that is a float.
    Subtract,
    Init,
    /// Takes the comparator by value and returns the old value.
    CompareAndSwap,
    /// Takes the comparator by pointer and returns whether it matched.
    CompareExchange,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ImageQuery {
    /// One component of the size.
    Extent(u32),
    Layers,
    Dimensions,
    /// An instruction, and what OpenCL adds to its result.
    Property(Op, u64),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Group {
    pub op: ByClass,
    pub scope: Scope,
    pub operation: Option<GroupOperation>,
    /// Whether the first argument is an `int` that stands for a bool.
    pub takes_predicate: bool,
    pub gives_predicate: bool,
}

/// What a call does.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Builtin {
    /// Reads a built-in variable. With an argument it reads one dimension, and gives `beyond` past the third.
    WorkItem {
        variable: Query,
        beyond: u64,
    },
    /// An instruction of OpenCL.std. It may end in a literal that the name implies.
    Library {
        op: OpenclStd100Op,
        literal: Option<u32>,
    },
    /// An instruction on the arguments as they are.
    Direct(ByClass),
    /// An instruction on a scope, and then the arguments as they are.
    Scoped(Op, Scope),
    /// An instruction whose last argument, an image, is its first operand.
    MediaBlock(Op),
    /// Half of a work-group barrier, with its ordering.
    SplitBarrier(Op, MemorySemantics),
    /// `ndrange_1D` or its like, by the number of dimensions.
    Range(u32),
    /// An instruction about a block that runs as a kernel, with the place of that kernel among the arguments.
    Block {
        op: Op,
        kernel: usize,
    },
    /// A call of `__spirv_` and the name of an instruction that the grammar lacks.
    Draft(&'static crate::grammar::Draft),
    /// A test that gives 1 for a scalar, and -1 in a vector.
    Relational(Op),
    /// `any` or `all`, which test the top bits.
    SignTest(Op),
    Convert {
        to: Class,
        postfix: Postfix,
    },
    Dot,
    /// An integer dot product, with the classes of its two factors.
    IntegerDot {
        classes: [Class; 2],
        accumulates: bool,
    },
    /// `is_c11` tells `atomic_fetch_add` from `atomic_add`.
    Atomic {
        atomic: Atomic,
        is_c11: bool,
    },
    Barrier(Scope),
    /// A fence with a fixed ordering, or with one among its arguments.
    Fence(Option<MemorySemantics>),
    Group(Group),
    AsyncCopy,
    WaitForEvents,
    ReadImage(Class),
    WriteImage(Class),
    ImageQuery(ImageQuery),
    Sampler,
    /// `to_global`, `to_local` or `to_private`.
    ToAddressSpace,
    GetFence,
    /// A call of `__spirv_` and an instruction's name.
    Instruction {
        grammar: &'static grammar::Instruction<'static>,
        postfix: Postfix,
    },
    /// A feature that the converter does not have.
    Refused(&'static str),
}

/// `None` is an ordinary function, which another module defines.
pub fn lookup(signature: &Signature) -> Option<Builtin> {
    match signature.name.strip_prefix("__spirv_") {
        Some(name) => Some(friendly::lookup(name).unwrap_or(Builtin::Refused("this SPIR-V instruction"))),
        None => opencl::lookup(signature).filter(|&builtin| shapes::fits(builtin, signature)),
    }
}

impl Builtin {
    /// Whether work-items wait for each other in it. A CPU driver runs them in turn, and switches there.
    pub fn synchronizes(self) -> bool {
        match self {
            Self::Barrier(_) | Self::Group(_) | Self::AsyncCopy | Self::WaitForEvents | Self::Refused(_) => true,
            Self::Scoped(..) | Self::MediaBlock(_) | Self::SplitBarrier(..) | Self::Draft(_) => true,
            Self::Direct(op) => (Op::SubgroupShuffleINTEL..=Op::SubgroupImageBlockWriteINTEL).contains(&op.signed),
            Self::Instruction { grammar, .. } => ["Group", "Subgroup", "ControlBarrier", "Cooperative"]
                .iter()
                .any(|prefix| grammar.opname.starts_with(prefix)),
            _ => false,
        }
    }
}

fn find<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(key, _)| *key == name).map(|&(_, value)| value)
}

fn library_op(name: &str) -> Option<OpenclStd100Op> {
    let instruction =
        grammar::OPENCL_STD_100_INSTRUCTION_TABLE.iter().find(|instruction| instruction.opname == name)?;
    OpenclStd100Op::from_u32(instruction.opcode.into())
}

fn rounding_mode(suffix: &str) -> Option<FPRoundingMode> {
    suffix.to_ascii_uppercase().parse().ok()
}

/// The class of an OpenCL C type name such as `uchar4`.
fn class_named(name: &str) -> Option<Class> {
    match name.trim_end_matches(|digit: char| digit.is_ascii_digit()) {
        "char" | "short" | "int" | "long" => Some(Class::Signed),
        "uchar" | "ushort" | "uint" | "ulong" => Some(Class::Unsigned),
        "half" | "float" | "double" => Some(Class::Float),
        _ => None,
    }
}
