//! A module that is read only to be converted, which takes less time and memory than one that the caller can use.

use inkwell::context::Context;

use crate::bitcode::Outline;
use crate::llvm::{Lazy, Module, load_into};
use crate::pipeline::{convert_verified, convert_whole};
use crate::sanitize::{Detached, Verified, verify_piecemeal};
use crate::{Conversion, Error, LoadError, Options, survey};

/// With fewer bytes of code, reading piecemeal saves neither time nor memory.
const LARGE_CODE: usize = 512 << 10;
/// What is saved on a byte of code pays for verifying five of metadata, and no function leads to all of that.
const MAX_REPEATS: usize = 8;

/// Bitcode or `.ll` text, ready for [`Input::convert`].
///
/// ```
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// # let bytes = std::fs::read("spec/cases/salvaged-arithmetic.ll")?;
/// let context = disan::inkwell::context::Context::create();
/// let conversion = disan::Input::read(&context, bytes)?.convert(&disan::Options::default())?;
/// assert_eq!(conversion.spirv.to_words()[0], 0x0723_0203);
/// # Ok(())
/// # }
/// ```
pub struct Input<'c>(Form<'c>);

enum Form<'c> {
    Whole(Module<'c>),
    Piecemeal(Verified<'c>, Detached<'c>),
}

impl<'c> Input<'c> {
    /// Takes what [`load`](crate::load) takes. The module stays in memory until the context is dropped.
    pub fn read(context: &'c Context, mut bytes: Vec<u8>) -> Result<Self, LoadError> {
        let input = pays_piecemeal(&bytes).then(|| Self::piecemeal(context, &mut bytes)).flatten();
        input.map_or_else(|| load_into(context, bytes).map(|module| Self(Form::Whole(module))), Ok)
    }

    /// Gives up on any fault, which the whole module is then read for.
    fn piecemeal(context: &'c Context, bytes: &mut [u8]) -> Option<Self> {
        let read = |lazy: &mut Lazy<'c>| survey::adopt(lazy.module()).ok().and_then(|()| verify_piecemeal(lazy));
        Lazy::open(context, bytes, read).map(|(verified, detached)| Self(Form::Piecemeal(verified, detached)))
    }

    /// Gives the same as [`convert`](crate::convert).
    pub fn convert(self, options: &Options) -> Result<Conversion, Error> {
        match self.0 {
            Form::Whole(module) => convert_whole(module, options),
            Form::Piecemeal(verified, detached) => convert_verified(verified, detached, options),
        }
    }
}

/// The verifier looks at the shared metadata anew for each function, and in SYCL that is most of a module.
fn pays_piecemeal(bytes: &[u8]) -> bool {
    let pays = |outline: Outline| {
        let repeated = outline.function_count().saturating_mul(outline.shared_metadata);
        outline.code() >= LARGE_CODE && repeated / MAX_REPEATS <= outline.code()
    };
    bytes.len() >= LARGE_CODE && Outline::of(bytes).is_some_and(pays)
}

#[cfg(test)]
mod tests;
