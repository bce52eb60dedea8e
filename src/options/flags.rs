//! llvm-spirv's command line, read as llvm-spirv reads it.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use super::{Contraction, DebugSet, Extensions, Options, Profile};

/// The flags that take their value from the next argument if it is not joined to them with `=`.
const WITH_VALUE: [&str; 9] = [
    "o",
    "spirv-max-version",
    "spirv-ext",
    "spirv-debug-info-version",
    "spirv-fp-contract",
    "spirv-ext-inst",
    "spirv-target-env",
    "spirv-builtin-format",
    "spec-const",
];

/// The flags that ask for something other than a translation to SPIR-V.
const OTHER_JOBS: [&str; 10] = [
    "r",
    "to-text",
    "to-binary",
    "spec-const-info",
    "spirv-print-report",
    "version",
    "help",
    "h",
    "help-hidden",
    "help-list",
];

/// Switches that cannot change disan's output: permissions that it needs not use, checks, what it always does, and
/// what only the reverse translation reads.
const WITHOUT_EFFECT: [&str; 7] = [
    "spirv-allow-extra-diexpressions",
    "spirv-verify-regularize-passes",
    "preserve-ocl-kernel-arg-type-metadata-through-string",
    "disable-auto-upgrade-debug-info",
    "spirv-gen-kernel-arg-name-md",
    "spirv-target-env",
    "spirv-builtin-format",
];

/// Switches that are taken in the one position that disan has.
const FIXED: [(&str, bool); 7] = [
    ("spirv-lower-const-expr", true),
    ("spirv-replace-fmuladd-with-ocl-mad", true),
    ("spirv-mem2reg", false),
    ("spirv-text", false),
    ("spirv-tools-dis", false),
    ("spirv-emit-function-ptr-addr-space", false),
    ("spirv-use-llvm-backend-target", false),
];

/// Why a command line is not taken.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum FlagError {
    /// The flag lacks its value.
    #[error("`{0}` needs a value")]
    MissingValue(String),
    /// The flag's value is not one that it can have.
    #[error("`{flag}` cannot be '{value}': {reason}")]
    Value {
        /// The flag.
        flag: String,
        /// Its value.
        value: String,
        /// What it can be.
        reason: String,
    },
    /// disan does not do what the flag asks for.
    #[error("disan does not have llvm-spirv's `{0}`")]
    Refused(String),
    /// There are several input files.
    #[error("there is more than one input: '{}' and '{}'", .0.display(), .1.display())]
    Inputs(PathBuf, PathBuf),
}

#[derive(Clone, Debug)]
struct Flag {
    /// As it was written, without its value.
    spelling: String,
    value: Option<OsString>,
}

impl Flag {
    fn name(&self) -> &str {
        let name = &self.spelling[1..];
        name.strip_prefix('-').unwrap_or(name)
    }

    fn text(&self) -> String {
        self.value.as_deref().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn invalid(&self, reason: impl Into<String>) -> FlagError {
        FlagError::Value { flag: self.spelling.clone(), value: self.text(), reason: reason.into() }
    }

    fn switch(&self) -> Result<bool, FlagError> {
        match self.text().as_str() {
            "" | "true" | "True" | "TRUE" | "1" => Ok(true),
            "false" | "False" | "FALSE" | "0" => Ok(false),
            _ => Err(self.invalid("it is true or false")),
        }
    }

    fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, FlagError> {
        let names = || choices.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", ");
        choices
            .iter()
            .find(|(name, _)| *name == self.text())
            .map(|&(_, choice)| choice)
            .ok_or_else(|| self.invalid(format!("it is one of {}", names())))
    }
}

/// A command line for llvm-spirv.
#[derive(Clone, Debug)]
pub struct CommandLine {
    flags: Vec<Flag>,
    input: Option<PathBuf>,
}

impl CommandLine {
    /// Splits the arguments, which come without the program's name or response files, into flags and the input.
    pub fn parse(arguments: impl IntoIterator<Item = OsString>) -> Result<Self, FlagError> {
        let mut arguments = arguments.into_iter();
        let (mut line, mut has_flags) = (Self { flags: Vec::new(), input: None }, true);
        while let Some(argument) = arguments.next() {
            match argument.as_bytes() {
                b"--" if has_flags => has_flags = false,
                bytes @ [b'-', _, ..] if has_flags => {
                    let mut parts = bytes.splitn(2, |&byte| byte == b'=');
                    let spelling = String::from_utf8_lossy(parts.next().unwrap_or_default()).into_owned();
                    let mut flag =
                        Flag { spelling, value: parts.next().map(|value| OsStr::from_bytes(value).to_owned()) };
                    if flag.value.is_none() && WITH_VALUE.contains(&flag.name()) {
                        flag.value =
                            Some(arguments.next().ok_or_else(|| FlagError::MissingValue(flag.spelling.clone()))?);
                    }
                    line.flags.push(flag);
                }
                _ => {
                    if let Some(first) = line.input.replace(argument.clone().into()) {
                        return Err(FlagError::Inputs(first, argument.into()));
                    }
                }
            }
        }
        Ok(line)
    }

    fn last(&self, name: &str) -> Option<&Flag> {
        self.flags.iter().rev().find(|flag| flag.name() == name)
    }

    /// The name of the flag that asks for something other than a translation to SPIR-V, such as `version`.
    pub fn other_job(&self) -> Option<&'static str> {
        OTHER_JOBS.into_iter().find(|name| self.is_on(name))
    }

    fn is_on(&self, name: &str) -> bool {
        self.last(name).is_some_and(|flag| flag.switch() != Ok(false))
    }

    /// The input, which is `-` for standard input.
    pub fn input(&self) -> &Path {
        self.input.as_deref().unwrap_or(Path::new("-"))
    }

    /// The input or the output, if it names one.
    pub fn named_file(&self) -> Option<&Path> {
        self.input.as_deref().or_else(|| self.last("o")?.value.as_deref().map(Path::new))
    }

    /// The output, which by default is named after the input.
    pub fn output(&self) -> PathBuf {
        let extension = match () {
            () if self.is_on("s") => "regularized.bc",
            () if self.is_on("spirv-text") => "spt",
            () => "spv",
        };
        match self.last("o").and_then(|flag| flag.value.as_ref()).filter(|output| !output.is_empty()) {
            Some(output) => output.into(),
            None if self.input() == Path::new("-") => "-".into(),
            None => self.input().with_extension(extension),
        }
    }

    /// The same command line, reading standard input.
    pub fn with_standard_input(&self) -> Vec<OsString> {
        let joined = |flag: &Flag| {
            let mut argument = OsString::from(&flag.spelling);
            argument.extend(flag.value.iter().flat_map(|value| ["=".as_ref(), value.as_os_str()]));
            argument
        };
        let flags = self.flags.iter().filter(|flag| flag.name() != "o").map(joined);
        flags.chain(["-o".into(), self.output().into(), "-".into()]).collect()
    }

    /// Whether it asks for `SPIRV.debug`, the unofficial name that OpenCL.DebugInfo.100 had before it was published.
    pub fn asks_for_legacy_set(&self) -> bool {
        self.last("spirv-debug-info-version").is_some_and(|flag| flag.text() == "legacy")
    }

    /// The debug set that it asks for.
    pub fn debug_set(&self) -> Result<DebugSet, FlagError> {
        self.last("spirv-debug-info-version").map_or(Ok(DebugSet::OpenCl100), |flag| {
            flag.choice(&[
                ("legacy", DebugSet::OpenCl100),
                ("ocl-100", DebugSet::OpenCl100),
                ("nonsemantic-shader-100", DebugSet::NonSemantic100),
                ("nonsemantic-shader-200", DebugSet::NonSemantic200),
            ])
        })
    }

    /// The profile of the pre-pass, if it names a debug set. Other flags of a translation are the translator's to judge.
    pub fn profile(&self) -> Result<Option<Profile>, FlagError> {
        let is_of_translation = |name: &str| name.starts_with("spirv-") || WITHOUT_EFFECT.contains(&name);
        if let Some(flag) = self.flags.iter().find(|flag| !is_of_translation(flag.name())) {
            return Err(FlagError::Refused(flag.spelling.clone()));
        }
        self.last("spirv-debug-info-version").map(|_| self.debug_set().map(Profile::Spirv)).transpose()
    }

    /// The options for disan's own converter. Each flag is honoured or refused.
    pub fn options(&self) -> Result<Options, FlagError> {
        let (mut options, mut extensions) = (Options::default(), String::from("-all"));
        options.debug_set = Some(self.debug_set()?);
        for flag in &self.flags {
            match flag.name() {
                "o" | "spirv-debug-info-version" => {}
                "spirv-max-version" => {
                    options.max_version = Some(flag.text().parse().map_err(|reason: String| flag.invalid(reason))?)
                }
                "spirv-ext" => {
                    flag.text().parse::<Extensions>().map_err(|reason| flag.invalid(reason))?;
                    extensions.extend([",", &flag.text()]);
                }
                "spirv-allow-unknown-intrinsics" => {
                    options.unknown_intrinsics.extend(flag.text().split(',').map(String::from))
                }
                "spirv-preserve-auxdata" => options.aux_data = flag.switch()?,
                "spirv-fp-contract" => {
                    options.contraction = flag.choice(&[
                        ("on", Contraction::AsWritten),
                        ("off", Contraction::Off),
                        ("fast", Contraction::Fast),
                    ])?;
                }
                "spirv-ext-inst" if flag.text() == "OpenCL.std" => {}
                name if WITHOUT_EFFECT.contains(&name) => {}
                name if flag
                    .switch()
                    .is_ok_and(|is_on| FIXED.contains(&(name, is_on)) || !is_on && OTHER_JOBS.contains(&name)) => {}
                _ if flag.value.is_some() => {
                    return Err(FlagError::Refused(format!("{}={}", flag.spelling, flag.text())));
                }
                _ => return Err(FlagError::Refused(flag.spelling.clone())),
            }
        }
        // Each list has been checked.
        options.extensions = extensions.parse().unwrap_or_default();
        Ok(options)
    }
}
