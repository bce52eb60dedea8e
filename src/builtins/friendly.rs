//! The names of SPIR-V friendly IR, in which `__spirv_` and an instruction's name stand for that instruction.

use std::fmt;

use rspirv::grammar::INSTRUCTION_TABLE;
use rspirv::spirv::{BuiltIn, FPRoundingMode, OpenclStd100Op};

use super::{Builtin, Class, class_named, library_op, rounding_mode};
use crate::grammar::{DRAFTS, THREAD_VARIABLES, current_name};

/// What follows a name, as in `_Ruint4_sat_rte`.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Postfix {
    pub result: Class,
    pub saturates: bool,
    pub rounding: Option<FPRoundingMode>,
}

impl Postfix {
    pub(super) fn parse<'a>(parts: impl Iterator<Item = &'a str>) -> Self {
        let mut postfix = Self::default();
        for part in parts {
            postfix.saturates |= part == "sat";
            postfix.rounding = rounding_mode(part).or(postfix.rounding);
            postfix.result = part.strip_prefix('R').and_then(class_named).unwrap_or(postfix.result);
        }
        postfix
    }
}

/// Families of instructions whose types, decorations or function operands the converter does not have.
const REFUSED: [(&[&str], &str); 2] = [
    (&["ALTERA", "FPGA", "ArbitraryFloat", "TaskSequence", "PipeBlocking", "Fixed"], "FPGA extensions"),
    (&["Avc", "Vme"], "video motion estimation"),
];

/// `name` is what follows `__spirv_`.
pub fn lookup(name: &str) -> Option<Builtin> {
    if let Some(variable) = variable_named(name) {
        return Some(Builtin::WorkItem { variable, beyond: 0 });
    }
    if let Some(name) = name.strip_prefix("ocl_") {
        let op: OpenclStd100Op =
            library_op(name.split_once("_R").map_or(name, |(name, _)| name.trim_end_matches('_')))?;
        return Some(Builtin::Library { op, literal: None });
    }
    if let Some((_, feature)) = REFUSED.iter().find(|(marks, _)| marks.iter().any(|mark| name.contains(mark))) {
        return Some(Builtin::Refused(feature));
    }
    let mut parts = name.split('_');
    let name = current_name(parts.next()?);
    if let Some(draft) = DRAFTS.iter().find(|draft| draft.name == name) {
        return Some(Builtin::Draft(draft));
    }
    let grammar = INSTRUCTION_TABLE.iter().find(|instruction| instruction.opname == name)?;
    Some(Builtin::Instruction { grammar, postfix: Postfix::parse(parts) })
}

/// A built-in variable.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Query {
    Core(BuiltIn),
    /// A row of [`THREAD_VARIABLES`].
    Thread(&'static (&'static str, u32)),
}

impl fmt::Display for Query {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Core(variable) => write!(formatter, "{variable:?}"),
            Self::Thread((name, _)) => formatter.write_str(name),
        }
    }
}

fn variable_named(name: &str) -> Option<Query> {
    let name = name.strip_prefix("BuiltIn")?;
    name.parse().ok().map(Query::Core).or_else(|| THREAD_VARIABLES.iter().find(|row| row.0 == name).map(Query::Thread))
}

/// The built-in that a global variable such as `__spirv_BuiltInWorkgroupId` stands for.
pub fn variable(symbol: &[u8]) -> Option<Query> {
    variable_named(str::from_utf8(symbol.strip_prefix(b"__spirv_")?).ok()?)
}
