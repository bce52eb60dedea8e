//! What wrote a module.

use std::fmt;

use rspirv::spirv::Op;

use super::Module;
use super::info::Info;

/// disan has no number in Khronos's registry of generators, and leaves a string that starts so.
const DISANS_MARK: &str = "Converted by disan";
/// From that registry, `spir-v.xml`.
const GENERATORS: [(u32, &str); 6] = [
    (6, "llvm-spirv"),
    (7, "spirv-as"),
    (8, "glslang"),
    (17, "spirv-link"),
    (21, "clspv"),
    (43, "LLVM's SPIR-V back end"),
];

/// What wrote a module, and enough of its content to tell it from others.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Origin {
    /// Such as `disan 0.1.0` or `llvm-spirv`.
    pub translator: String,
    /// The name of its debug set, if it has one.
    pub debug_set: Option<&'static str>,
    /// The names of its entry points, as the module has them.
    pub kernels: Vec<String>,
}

impl Origin {
    /// Reads it from a module's header and strings.
    pub fn of(module: &Module) -> Self {
        let mut strings = module.all(Op::String).map(|string| string.text(0));
        let disan = strings.find_map(|text| Some(format!("disan{}", text.strip_prefix(DISANS_MARK)?)));
        let generator = module.generator();
        let translator = match (GENERATORS.iter().find(|(number, _)| *number == generator), disan) {
            (Some((_, tool)), Some(disan)) => format!("{tool}, from a module of {disan}"),
            (Some((_, tool)), None) => (*tool).into(),
            (None, Some(disan)) => disan,
            (None, None) => format!("an unknown tool (generator {generator})"),
        };
        let kernels = module.all(Op::EntryPoint).map(|entry| entry.text(2)).collect();
        Self { translator, debug_set: Info::new(module).richest_set().map(|set| set.name()), kernels }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "written by {}, with {}, ", self.translator, self.debug_set.unwrap_or("no debug set"))?;
        match &self.kernels[..] {
            [] => write!(formatter, "no kernel"),
            [only] => write!(formatter, "1 kernel: {only}"),
            [first, ..] => write!(formatter, "{} kernels: {first}, ...", self.kernels.len()),
        }
    }
}
