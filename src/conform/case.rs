//! The cases, and the lines in them that say what to expect. `spec/README.md` describes those.

use std::num::NonZeroU32;

use include_dir::{Dir, include_dir};

use super::info::{Kind, Set};
use super::{Launch, Query, Rule};

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/spec/cases");

/// An LLVM module, and what a debugger must show once it is translated.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Case {
    /// Its file's name, without `.ll`.
    pub name: String,
    /// The whole file.
    pub text: String,
    /// The rules that it is there to test.
    pub rules: Vec<Rule>,
    /// The first version of LLVM that can read it, or 0.
    pub first_llvm: u32,
    /// What its kernel is run with.
    pub launch: Launch,
    pub(super) expectations: Vec<Expectation>,
}

/// A case whose lines make no sense.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[error("{name}.ll:{line}: {message}")]
pub struct CaseError {
    name: String,
    line: usize,
    message: String,
}

#[derive(Clone, Debug)]
pub struct Expectation {
    pub subject: Subject,
    pub need: Need,
}

#[derive(Clone, Debug)]
pub enum Subject {
    /// `value` is `None` if any value would be wrong.
    Shown { line: u64, visit: NonZeroU32, query: Query, value: Option<String> },
    /// The module has such an instruction.
    Held { kind: Kind, name: Option<String> },
}

/// Where losing it is a failure.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Need {
    Always,
    From(Set),
    Never,
}

impl Case {
    /// The cases of `spec/cases`, by name.
    pub fn built_in() -> Result<Vec<Self>, CaseError> {
        let parse = |file: &include_dir::File<'_>| {
            let name = file.path().file_stem().unwrap_or_default().to_string_lossy();
            Self::parse(&name, &String::from_utf8_lossy(file.contents()))
        };
        let mut cases: Vec<_> = FILES.files().map(parse).collect::<Result<_, _>>()?;
        cases.sort_by(|left, right| left.name.cmp(&right.name));
        Ok(cases)
    }

    /// Reads the lines of a case that say what to expect. The module itself is read only when the case is run.
    pub fn parse(name: &str, text: &str) -> Result<Self, CaseError> {
        let text = text.trim_start_matches('\u{FEFF}');
        let error = |line, message| CaseError { name: name.into(), line, message };
        let (rules, expectations) = (Vec::new(), Vec::new());
        let mut case = Self {
            name: name.into(),
            text: text.into(),
            rules,
            first_llvm: 0,
            launch: Launch::default(),
            expectations,
        };
        for (number, line) in (1..).zip(text.lines()) {
            if let Some((key, value)) = line.strip_prefix("; ").and_then(|line| line.split_once(':')) {
                case.read_line(key, value.trim()).map_err(|message| error(number, message))?;
            }
        }
        if case.expectations.is_empty() {
            return Err(error(1, "the case expects nothing".into()));
        }
        Ok(case)
    }

    fn read_line(&mut self, key: &str, value: &str) -> Result<(), String> {
        match key {
            "RULES" => self.rules.extend(words::<Rule>(value)?),
            "ARGUMENTS" => self.launch.arguments = words(value)?,
            "WORK-ITEM" => self.launch.work_item = whole_number(value)?,
            "LLVM" => self.first_llvm = whole_number(value)?,
            "HOLDS" => self.expectations.push(held(value)?),
            _ => self.expectations.extend(key.strip_prefix("AT ").map(|place| shown(place, value)).transpose()?),
        }
        Ok(())
    }
}

fn words<T: std::str::FromStr<Err = String>>(text: &str) -> Result<Vec<T>, String> {
    text.split_whitespace().map(str::parse).collect()
}

fn whole_number<T: std::str::FromStr>(text: &str) -> Result<T, String> {
    text.parse().map_err(|_| format!("'{text}' is not a number that fits here"))
}

/// Takes the ending ` or unavailable`, with its exception, off a line.
fn split_need(text: &str) -> Result<(&str, Need), String> {
    let Some((subject, exception)) = text.split_once(" or unavailable") else { return Ok((text, Need::Always)) };
    match exception {
        "" => Ok((subject, Need::Never)),
        " except in nonsemantic" => Ok((subject, Need::From(Set::NonSemantic100))),
        " except in nonsemantic-200" => Ok((subject, Need::From(Set::NonSemantic200))),
        _ => Err(format!("'{}' names no sets", exception.trim())),
    }
}

fn shown(place: &str, text: &str) -> Result<Expectation, String> {
    let (line, visit) = place.split_once('#').unwrap_or((place, "1"));
    let (text, need) = split_need(text)?;
    let (query, value) = text.split_once(" = ").ok_or("expected 'VARIABLE = VALUE'")?;
    let value = (value != "unavailable").then(|| value.into());
    let subject =
        Subject::Shown { line: whole_number(line)?, visit: whole_number(visit)?, query: query.parse()?, value };
    Ok(Expectation { subject, need })
}

fn held(text: &str) -> Result<Expectation, String> {
    let (text, need) = split_need(text)?;
    let (instruction, name) = text.split_once(' ').map_or((text, None), |(first, name)| (first, Some(name.into())));
    let kind = Kind::ALL.iter().copied().find(|kind| kind.to_string() == instruction);
    let kind = kind.ok_or_else(|| format!("there is no instruction '{instruction}'"))?;
    Ok(Expectation { subject: Subject::Held { kind, name }, need })
}
