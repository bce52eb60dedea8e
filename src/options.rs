//! What a caller can choose.

mod extension_names;
pub mod flags;

use std::collections::BTreeSet;
use std::fmt;

/// One of SPIR-V's instruction sets for debug info.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum DebugSet {
    /// `OpenCL.DebugInfo.100`, which every driver reads.
    #[default]
    OpenCl100,
    /// `NonSemantic.Shader.DebugInfo.100`.
    NonSemantic100,
    /// `NonSemantic.Shader.DebugInfo.200`, a draft.
    NonSemantic200,
}

impl DebugSet {
    /// Every set.
    pub const ALL: [Self; 3] = [Self::OpenCl100, Self::NonSemantic100, Self::NonSemantic200];

    /// The set's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::OpenCl100 => "opencl-100",
            Self::NonSemantic100 => "nonsemantic-100",
            Self::NonSemantic200 => "nonsemantic-200",
        }
    }

    /// The set with this name on the command line.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|set| set.name() == name)
    }
}

/// A version of SPIR-V, from 1.0 to 1.6.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct Version {
    minor: u8,
}

impl Version {
    pub(crate) const V1_0: Self = Self { minor: 0 };
    pub(crate) const V1_1: Self = Self { minor: 1 };
    pub(crate) const V1_2: Self = Self { minor: 2 };
    pub(crate) const V1_3: Self = Self { minor: 3 };
    pub(crate) const V1_4: Self = Self { minor: 4 };
    pub(crate) const V1_5: Self = Self { minor: 5 };
    pub(crate) const V1_6: Self = Self { minor: 6 };

    /// The version as a module's header holds it.
    pub(crate) fn word(self) -> u32 {
        1 << 16 | u32::from(self.minor) << 8
    }
}

impl std::str::FromStr for Version {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.as_bytes() {
            &[b'1', b'.', minor @ b'0'..=b'6'] => Ok(Self { minor: minor - b'0' }),
            _ => Err("the versions of SPIR-V are 1.0 to 1.6".into()),
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "1.{}", self.minor)
    }
}

/// The SPIR-V extensions that a module may use.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub enum Extensions {
    /// Those that the code cannot do without, and none that only carries a hint.
    #[default]
    Needed,
    /// These, hints included.
    Only(BTreeSet<String>),
    /// All but these, hints included.
    Except(BTreeSet<String>),
}

impl std::str::FromStr for Extensions {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let mut extensions = Self::Only(BTreeSet::new());
        extensions.apply(list).map(|()| extensions)
    }
}

impl Extensions {
    /// Applies a list such as `-all,+SPV_KHR_expect_assume`, from left to right.
    pub(crate) fn apply(&mut self, list: &str) -> Result<(), String> {
        for item in list.split(',') {
            match (item.split_at_checked(1), &mut *self) {
                (Some(("+", "all")), _) => *self = Self::Except(BTreeSet::new()),
                (Some(("-", "all")), _) => *self = Self::Only(BTreeSet::new()),
                (Some(("+" | "-", name)), _) if name.starts_with("SPV_") && !extension_names::is_extension(name) => {
                    return Err(format!("'{name}' is no extension of SPIR-V that disan knows"));
                }
                (Some(("+", name)), Self::Only(names)) | (Some(("-", name)), Self::Except(names))
                    if name.starts_with("SPV_") =>
                {
                    names.insert(name.into());
                }
                (Some(("+" | "-", name)), Self::Only(names) | Self::Except(names)) if name.starts_with("SPV_") => {
                    names.remove(name);
                }
                _ => {
                    return Err(format!("'{item}' is not +NAME or -NAME, where the name is `all` or starts with SPV_"));
                }
            }
        }
        Ok(())
    }

    /// Whether code that needs the extension may use it.
    pub(crate) fn allows(&self, name: &str) -> bool {
        *self == Self::Needed || self.offers(name)
    }

    /// Whether the consumer is known to have the extension.
    pub(crate) fn offers(&self, name: &str) -> bool {
        match self {
            Self::Needed => false,
            Self::Only(names) => names.contains(name),
            Self::Except(names) => !names.contains(name),
        }
    }
}

/// Whether a driver may fuse a multiplication and an addition.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Contraction {
    /// Unless the kernel has a pair that the compiler left apart.
    #[default]
    AsWritten,
    /// In no kernel.
    Off,
    /// In every kernel.
    Fast,
}

/// What reads a module after the pre-pass.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Profile {
    /// llvm-spirv, writing this debug set.
    Spirv(DebugSet),
    /// llc and ptxas. Nothing is lost.
    Ptx,
    /// llc and an optimizing ptxas, which takes only lines. Variables are lost.
    PtxLines,
}

impl Profile {
    /// Every profile.
    pub const ALL: [Self; 5] = [
        Self::Spirv(DebugSet::OpenCl100),
        Self::Spirv(DebugSet::NonSemantic100),
        Self::Spirv(DebugSet::NonSemantic200),
        Self::Ptx,
        Self::PtxLines,
    ];

    /// The profile's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Spirv(set) => set.name(),
            Self::Ptx => "ptx",
            Self::PtxLines => "ptx-lines",
        }
    }
}

impl std::str::FromStr for Profile {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|profile| profile.name() == name);
        known.ok_or_else(|| format!("'{name}' is none of the profiles {}", Self::ALL.map(Self::name).join(", ")))
    }
}

/// How to run the pre-pass.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SanitizeOptions {
    /// `None` is [`Profile::Ptx`] for an nvptx module, and otherwise OpenCL.DebugInfo.100.
    pub profile: Option<Profile>,
    /// Whether to add instructions that compute variables and store them to their homes.
    pub compute: bool,
    /// Whether those stores are volatile, so that a driver keeps them when it optimizes. It needs `compute`.
    pub pin: bool,
    /// What comes with the warnings.
    pub notes: Notes,
}

impl Default for SanitizeOptions {
    fn default() -> Self {
        Self { profile: None, compute: true, pin: false, notes: Notes::None }
    }
}

/// What is told of the losses that get no warning: those in libraries' headers, those without a remedy, and details.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Notes {
    /// Nothing.
    None,
    /// One note after the warnings, if more than details are lost.
    Mention,
    /// A note for each.
    All,
}

/// How to convert a module.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// `None` leaves debug info out.
    pub debug_set: Option<DebugSet>,
    /// Whether to add instructions that compute variables and store them to their homes.
    pub compute: bool,
    /// Whether those stores are volatile, so that a driver keeps them when it optimizes. It needs `compute`.
    pub pin: bool,
    /// The latest version that the consumer reads. If it is given, hints may raise the module's version up to it.
    pub max_version: Option<Version>,
    /// The extensions that the consumer reads.
    pub extensions: Extensions,
    /// Prefixes of the unknown intrinsics that become calls of imported functions, and not errors.
    pub unknown_intrinsics: Vec<String>,
    /// Whether a driver may fuse a multiplication and an addition.
    pub contraction: Contraction,
    /// Whether to keep the attributes and metadata of functions and variables, as NonSemantic.AuxData.
    pub aux_data: bool,
    /// Names of attributes and metadata that disan does not know, and that are dropped and not refused.
    pub ignored: Vec<String>,
    /// What comes with the warnings.
    pub notes: Notes,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            debug_set: Some(DebugSet::default()),
            compute: true,
            pin: false,
            max_version: None,
            extensions: Extensions::default(),
            unknown_intrinsics: Vec::new(),
            contraction: Contraction::default(),
            aux_data: false,
            ignored: Vec::new(),
            notes: Notes::None,
        }
    }
}
