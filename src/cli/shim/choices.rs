//! The flags of a shim. They are stored in its folder, and `DISAN_FLAGS` adds to them.

use std::ffi::OsString;
use std::path::Path;

use clap::Parser;
use disan::DebugSet;

use super::SETTINGS;
use crate::cli::messages::Failure;
use crate::cli::settings::{Settings, debug_set};

const VARIABLE: &str = "DISAN_FLAGS";

#[derive(clap::Args)]
pub struct Choices {
    /// Fail on a module that disan cannot convert, and do not hand it on to the toolchain's own translator
    #[arg(long)]
    pub no_hand_on: bool,
    /// Drop an attribute or a kind of metadata that disan does not know, and would refuse. May be repeated
    #[arg(long, value_name = "NAME")]
    pub ignore: Vec<String>,
    /// The instruction set for debug info, in place of the one that the compiler asks for
    #[arg(long, value_name = "SET", value_parser = debug_set())]
    pub debug_set: Option<DebugSet>,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Parser)]
#[command(name = VARIABLE, no_binary_name = true, args_override_self = true)]
struct Stored {
    #[command(flatten)]
    choices: Choices,
}

impl Choices {
    pub fn of_shim(folder: &Path) -> Result<Self, Failure> {
        let stored = std::fs::read_to_string(folder.join(SETTINGS)).unwrap_or_default();
        Self::with_environment(&stored)
    }

    /// `stored` is a result of [`Self::to_text`].
    pub fn with_environment(stored: &str) -> Result<Self, Failure> {
        let wrong = |problem: &str| Failure::usage(format!("in {VARIABLE} or {SETTINGS}: {problem}"));
        let added = std::env::var(VARIABLE).unwrap_or_default();
        let words = shlex::split(&format!("{stored}\n{added}")).ok_or_else(|| wrong("a quote is not closed"))?;
        Stored::try_parse_from(words)
            .map(|stored| stored.choices)
            .map_err(|error| wrong(error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: ")))
    }

    /// Warns that another translator does what disan has refused, or fails if it may not.
    pub fn allow_handing_on(&self, refusal: Failure, translator: &str) -> Result<(), Failure> {
        if self.no_hand_on {
            return Err(refusal.with_note(format!("without `--no-hand-on`, disan hands this on to {translator}")));
        }
        self.settings.warn_only(&refusal, &format!("{translator} takes over"), "handed-on")
    }

    /// What follows the compiler's flags for llvm-spirv, so that it holds for a translator that takes over too.
    pub fn translator_flags(&self) -> Vec<OsString> {
        let name = match self.debug_set {
            None => return Vec::new(),
            Some(DebugSet::OpenCl100) => return vec!["--spirv-debug-info-version=ocl-100".into()],
            Some(DebugSet::NonSemantic100) => "nonsemantic-shader-100",
            Some(DebugSet::NonSemantic200) => "nonsemantic-shader-200",
        };
        vec![format!("--spirv-debug-info-version={name}").into(), "--spirv-ext=+SPV_KHR_non_semantic_info".into()]
    }

    /// One argument a line, quoted as for a shell.
    pub fn to_text(&self) -> String {
        let ignored = self.ignore.iter().filter_map(|name| Some(format!("--ignore={}", shlex::try_quote(name).ok()?)));
        let own = self.no_hand_on.then(|| "--no-hand-on".to_owned()).into_iter().chain(ignored);
        let own = own.chain(self.debug_set.map(|set| format!("--debug-set={}", set.name())));
        self.settings.to_arguments().into_iter().chain(own).map(|argument| argument + "\n").collect()
    }
}
