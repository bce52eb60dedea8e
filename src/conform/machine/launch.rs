//! What a kernel is run with.

use std::str::FromStr;

use rspirv::spirv::BuiltIn;

const LOCAL_SIZE: u64 = 64;
const GROUPS: u64 = 4;

/// A number as a case writes it: decimal, hexadecimal with `0x`, or with a fraction.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Number {
    /// A whole number.
    Integer(i128),
    /// Any other number.
    Float(f64),
}

/// One argument of a kernel.
#[derive(Clone, PartialEq, Debug)]
pub enum Argument {
    /// A pointer to 60 words of 32 bits. They start with these, and the rest are 0. Written `[1,2.5]`.
    Buffer(Vec<Number>),
    /// A scalar, or the lanes of a vector. Written `7` or `1,2,3,4`.
    Value(Vec<Number>),
}

/// One work-item's run of a module's first kernel, in a range of 4 groups of 64.
#[derive(Clone, PartialEq, Debug, Default)]
pub struct Launch {
    /// The kernel's arguments.
    pub arguments: Vec<Argument>,
    /// The work-item's global id.
    pub work_item: u64,
}

impl FromStr for Number {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let integer = text.strip_prefix("0x").map_or_else(|| text.parse(), |digits| i128::from_str_radix(digits, 16));
        integer
            .map(Self::Integer)
            .or_else(|_| text.parse().map(Self::Float))
            .map_err(|_| format!("'{text}' is no number"))
    }
}

impl FromStr for Argument {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = |list: &str| list.split_terminator(',').map(str::parse).collect::<Result<_, _>>();
        match text.strip_prefix('[').and_then(|text| text.strip_suffix(']')) {
            Some(words) => numbers(words).map(Self::Buffer),
            None => numbers(text).map(Self::Value),
        }
    }
}

impl Launch {
    /// A built-in variable's value in each dimension.
    pub(super) fn built_in(&self, variable: BuiltIn) -> Option<[u64; 3]> {
        Some(match variable {
            BuiltIn::GlobalInvocationId | BuiltIn::GlobalLinearId => [self.work_item, 0, 0],
            BuiltIn::LocalInvocationId | BuiltIn::LocalInvocationIndex => [self.work_item % LOCAL_SIZE, 0, 0],
            BuiltIn::WorkgroupId => [self.work_item / LOCAL_SIZE, 0, 0],
            BuiltIn::WorkgroupSize | BuiltIn::EnqueuedWorkgroupSize => [LOCAL_SIZE, 1, 1],
            BuiltIn::NumWorkgroups => [GROUPS, 1, 1],
            BuiltIn::GlobalSize => [GROUPS * LOCAL_SIZE, 1, 1],
            BuiltIn::GlobalOffset => [0; 3],
            BuiltIn::WorkDim => [1; 3],
            _ => return None,
        })
    }
}
