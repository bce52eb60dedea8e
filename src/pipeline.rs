//! The library's jobs, each as a path through the rooms.

use std::io;

use crate::findings::{Error, Finding, report};
use crate::llvm::Module;
use crate::options::{DebugSet, Options, Profile, SanitizeOptions};
use crate::sanitize::{Rules, Sanitizer, Tracer, verify};
use crate::spirv;
use crate::survey::{self, Target};

/// A SPIR-V module.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Spirv {
    chunks: spirv::Words,
}

impl Spirv {
    /// The module's words.
    pub fn to_words(&self) -> Vec<u32> {
        self.chunks.concat()
    }

    /// The size of its `.spv` file.
    pub fn byte_count(&self) -> usize {
        self.chunks.iter().map(|chunk| size_of_val(chunk.as_slice())).sum()
    }

    /// Writes the module as a `.spv` file, in this machine's byte order.
    pub fn write_to(&self, mut output: impl io::Write) -> io::Result<()> {
        self.chunks.iter().try_for_each(|chunk| output.write_all(bytemuck::cast_slice(chunk)))
    }
}

/// The result of [`convert`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Conversion {
    /// The converted module.
    pub spirv: Spirv,
    /// What the debugger will not show, once for each variable and cause.
    pub warnings: Vec<Finding>,
}

/// Converts a module to SPIR-V. Its debug info is sanitized in place on the way.
pub fn convert(module: &inkwell::module::Module<'_>, options: &Options) -> Result<Conversion, Error> {
    let module = Module::new(module);
    survey::adopt(module)?;
    let verified = verify(module)?;
    let mut sanitizer = options
        .debug_set
        .map(|set| Sanitizer::new(verified, Rules::new(Profile::Spirv(set), options.compute), None).with_locations());
    let chunks = spirv::generate(module, options, sanitizer.as_mut())?;
    let spirv = Spirv { chunks };
    Ok(Conversion { spirv, warnings: sanitizer.map(|sanitizer| sanitizer.warnings()).unwrap_or_default() })
}

/// Tells what [`convert`] does to each variable. It changes the module as that does.
pub fn report(
    module: &inkwell::module::Module<'_>,
    options: &Options,
    filter: &report::Filter,
) -> Result<report::Report, Error> {
    let module = Module::new(module);
    survey::adopt(module)?;
    let set = options.debug_set.unwrap_or_default();
    let options = Options { debug_set: Some(set), ..options.clone() };
    let rules = Rules::new(Profile::Spirv(set), options.compute);
    let verified = verify(module)?;
    let screening = survey::screen(module, &options);
    let tracer = Tracer { variable: filter.variable.clone(), traces: Vec::new() };
    let mut sanitizer = Sanitizer::new(verified, rules, Some(tracer)).with_locations();
    // Only writing the types shows what they lose.
    let refusal = spirv::generate(module, &options, Some(&mut sanitizer)).err().map(Error::from);
    let refusal = screening.refusal.or(refusal).map(|error| error.to_string());
    let builder = report::Builder::new(module, filter, sanitizer.tracer.take().unwrap_or_default().traces);
    let mut findings = sanitizer.findings(|_, subject| builder.is_about(subject));
    findings.extend(screening.dropped.into_iter().filter(|_| !filter.is_set()));
    Ok(builder.finish(findings, refusal))
}

/// The pre-pass: rewrites a module's debug info so that llvm-spirv, or llc and ptxas, neither abort nor misreport.
///
/// Nothing else changes, but for the instructions that compute variables. Run it after the optimizer, which would
/// fold those back into expressions. It gives the warnings.
///
/// ```
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// # let bytes = std::fs::read("spec/cases/salvaged-arithmetic.ll")?;
/// let context = disan::inkwell::context::Context::create();
/// let module = disan::load(&context, bytes)?; // or any other inkwell module
/// assert!(module.to_string().contains("DW_OP_mul"));
///
/// let mut options = disan::SanitizeOptions::default();
/// options.profile = Some(disan::Profile::Spirv(disan::DebugSet::NonSemantic100));
/// for warning in disan::sanitize(&module, &options)? {
///     eprintln!("{}", warning.message);
/// }
/// assert!(!module.to_string().contains("DW_OP_mul"));
/// let bitcode = disan::to_bitcode(&module);
/// # assert!(bitcode.starts_with(b"BC"));
/// # Ok(())
/// # }
/// ```
pub fn sanitize(module: &inkwell::module::Module<'_>, options: &SanitizeOptions) -> Result<Vec<Finding>, Error> {
    let module = Module::new(module);
    let target = Target::of(module);
    let profile = options.profile.unwrap_or(if target == Target::Ptx {
        Profile::Ptx
    } else {
        Profile::Spirv(DebugSet::default())
    });
    match (profile, target) {
        // LLVM's default layout has the pointers of this target.
        (Profile::Spirv(_), Target::Spir { pointer_bits: 64 }) | (Profile::Ptx | Profile::PtxLines, Target::Ptx) => {}
        (Profile::Spirv(_), _) => survey::adopt(module)?,
        _ => return Err(Error::Target { found: module.triple(), expected: "nvptx or nvptx64" }),
    }
    let mut sanitizer = Sanitizer::new(verify(module)?, Rules::for_pre_pass(profile, options.compute), None);
    if profile != Profile::PtxLines {
        sanitizer = sanitizer.with_locations();
    }
    match profile {
        Profile::Spirv(_) => sanitizer.mend_for_translator(),
        Profile::Ptx | Profile::PtxLines => sanitizer.mend_for_ptxas(profile == Profile::PtxLines),
    }
    sanitizer.strip_if_still_broken()?;
    Ok(sanitizer.warnings())
}
