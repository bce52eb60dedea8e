//! What can be asked at a stop, and the answers.

use std::fmt;
use std::str::FromStr;

use crate::conform::Number;

/// A question to the debugger: a variable such as `tile.rows[2]`, or one of the functions that `spec/README.md` lists.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Query {
    text: String,
    pub(super) aspect: Aspect,
    pub(super) variable: String,
    pub(super) path: Vec<Step>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Aspect {
    Value,
    Enumerator,
    Length,
    Storage,
    Argument,
    Backtrace,
    File,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Step {
    Member(String),
    Element(u64),
}

/// The debugger's answer.
#[derive(Clone, PartialEq, Debug)]
pub enum Shown {
    /// Optimized out, out of scope, or not described.
    Unavailable,
    /// An integer, a pointer or a float.
    Number(Number),
    /// An enum that does not say whether it is signed, read both ways.
    Signless([i128; 2]),
    /// A name, or a list of frames.
    Text(String),
}

impl FromStr for Query {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let invalid = || format!("'{text}' is neither a variable nor a known function of one");
        let (aspect, subject) = match text.strip_suffix(')').and_then(|call| call.split_once('(')) {
            None => (Aspect::Value, text),
            Some(("enumerator", subject)) => (Aspect::Enumerator, subject),
            Some(("length", subject)) => (Aspect::Length, subject),
            Some(("storage", subject)) => (Aspect::Storage, subject),
            Some(("argument", subject)) => (Aspect::Argument, subject),
            Some(("backtrace", "")) => (Aspect::Backtrace, "_"),
            Some(("file", "")) => (Aspect::File, "_"),
            Some(_) => return Err(invalid()),
        };
        let is_name =
            |name: &str| !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        let step = |step: &str| match step.strip_prefix('[') {
            Some(index) => index.strip_suffix(']')?.parse().ok().map(Step::Element),
            None => is_name(step).then(|| Step::Member(step.into())),
        };
        let subject = subject.replace('[', ".[");
        let mut steps = subject.split('.');
        let variable = steps.next().filter(|name| is_name(name)).ok_or_else(invalid)?.into();
        Ok(Self {
            text: text.into(),
            aspect,
            variable,
            path: steps.map(step).collect::<Option<_>>().ok_or_else(invalid)?,
        })
    }
}

impl fmt::Display for Query {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl Shown {
    /// Whether it is the value that a case writes like this.
    pub fn is(&self, expected: &str) -> bool {
        match (self, expected.parse()) {
            (Self::Text(text), _) => text == expected,
            (Self::Number(number), Ok(expected)) => *number == expected,
            (Self::Signless(readings), Ok(Number::Integer(expected))) => readings.contains(&expected),
            _ => false,
        }
    }
}

impl fmt::Display for Shown {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unavailable => formatter.write_str("unavailable"),
            Self::Number(Number::Integer(value)) | Self::Signless([value, _]) => write!(formatter, "{value}"),
            Self::Number(Number::Float(value)) => write!(formatter, "{value:?}"),
            Self::Text(text) => formatter.write_str(text),
        }
    }
}
