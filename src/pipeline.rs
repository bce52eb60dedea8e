//! The library's jobs, each as a path through the rooms.

use std::io;

use crate::findings::{Compiler, Error, Finding, Losses, report};
use crate::llvm::Module;
use crate::options::{DebugSet, Options, Profile, SanitizeOptions};
use crate::sanitize::{
    self as sanitizer, Catalog, Consumer, Detached, Locator, Means, Tracer, Verified, repair, verify,
};
use crate::spirv;
use crate::survey::{self, CodeTypes, Survey, Target};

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

fn means(compute: bool, pin: bool) -> Means {
    match (compute, pin) {
        (false, _) => Means::Records,
        (true, false) => Means::Instructions,
        (true, true) => Means::Pinned,
    }
}

/// Converts a module to SPIR-V.
///
/// Its debug info is sanitized in place on the way. So even a call that fails may have changed the module: given it a
/// data layout, or rewritten or stripped its debug info. Its code still does the same. Pass a clone to keep the original.
pub fn convert(module: &inkwell::module::Module<'_>, options: &Options) -> Result<Conversion, Error> {
    convert_whole(Module::new(module), options)
}

pub(crate) fn convert_whole(module: Module<'_>, options: &Options) -> Result<Conversion, Error> {
    survey::adopt(module)?;
    convert_verified(verify(module)?, Detached::default(), options)
}

pub(crate) fn convert_verified<'m>(
    verified: Verified<'m>,
    detached: Detached<'m>,
    options: &Options,
) -> Result<Conversion, Error> {
    let module = verified.module;
    // It comes first, so that what is added for variables cannot change what the code is taken to mean.
    let survey = Survey::new(module, options)?;
    let (mut losses, code_types) = (Losses::default(), &survey.code_types);
    let consumer = options.debug_set.map(Consumer::Emitter);
    let catalog =
        consumer.map(|consumer| Catalog::decide(repair(verified, &mut losses), consumer, code_types, &mut losses));
    let debug_info = catalog.as_ref().zip(consumer).map(|(catalog, consumer)| {
        let locator =
            Locator::new(&catalog.sound, consumer, means(options.compute, options.pin), code_types, &mut losses);
        (catalog, locator.resuming(&survey, detached))
    });
    let (chunks, shortfall) = spirv::generate(module, &survey, options, debug_info)?;
    shortfall.into_iter().for_each(|cause| losses.supersede(cause));
    let warnings = survey.warnings.iter().cloned().chain(losses.warnings(module, options.notes)).collect();
    Ok(Conversion { spirv: Spirv { chunks }, warnings })
}

/// Tells what [`convert`] does to each variable. It changes the module as that does, even if it fails.
///
/// If the options have no debug set, it takes the one that the module's compiler asks its translator for.
pub fn report(
    module: &inkwell::module::Module<'_>,
    options: &Options,
    filter: &report::Filter,
) -> Result<report::Report, Error> {
    let module = Module::new(module);
    survey::adopt(module)?;
    let set = options.debug_set.unwrap_or_else(|| Compiler::of(module).debug_set());
    let options = Options { debug_set: Some(set), ..options.clone() };
    let verified = verify(module)?;
    let screening = survey::screen(module, &options);
    let (mut losses, code_types) = (Losses::default(), CodeTypes::new(module, false));
    let (sound, consumer) = (repair(verified, &mut losses), Consumer::Emitter(set));
    let (mut builder, mut tracer) = (report::Builder::new(module, filter), Tracer::new(filter.variable.clone()));
    let mut locator = Locator::new(&sound, consumer, means(options.compute, options.pin), &code_types, &mut losses);
    locator.tracer = Some(&mut tracer);
    locator.rewrite_all();
    Catalog::decide(sound, consumer, &code_types, &mut losses);
    builder.add(tracer.traces);
    let mut findings = losses.findings(module, |subject, is_own| builder.is_about(subject, is_own));
    findings.extend(screening.dropped.into_iter().filter(|_| !filter.has_names()));
    Ok(builder.finish(set, findings, screening.refusal.map(|error| error.to_string())))
}

/// The pre-pass: rewrites a module's debug info so that llvm-spirv, or llc and ptxas, neither abort nor misreport.
///
/// Nothing else changes, but for the instructions that compute variables and store them. Run it after the optimizer, which would
/// fold those back into expressions. It gives the warnings.
///
/// A module for another target is left as it was. After any other failure, its debug info may be changed or gone.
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
    let consumer = if let Profile::Spirv(set) = profile { Consumer::Translator(set) } else { Consumer::Llc };
    let (mut losses, code_types) = (Losses::default(), CodeTypes::new(module, consumer == Consumer::Llc));
    let sound = repair(verify(module)?, &mut losses);
    let mut is_doubtful = !sound.is_verified();
    if profile != Profile::PtxLines {
        // `ptxas -g` does not optimize, and `llc -O2` would take the homes out.
        let pin = options.pin || consumer == Consumer::Llc;
        Locator::new(&sound, consumer, means(options.compute, pin), &code_types, &mut losses).rewrite_all();
    }
    if consumer == Consumer::Llc {
        sanitizer::mend_for_ptxas(&sound, profile == Profile::PtxLines, &mut losses);
    } else {
        let catalog = Catalog::decide(sound, consumer, &code_types, &mut losses);
        is_doubtful |= sanitizer::mend_for_translator(&catalog, &code_types);
    }
    if is_doubtful {
        sanitizer::strip_if_broken(module, &mut losses)?;
    }
    Ok(losses.warnings(module, options.notes))
}
