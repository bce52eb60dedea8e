//! Converts through the library, for the tests that need thousands of modules.

use disan::{DebugSet, Options};

pub const SETS: [DebugSet; 3] = [DebugSet::OpenCl100, DebugSet::NonSemantic100, DebugSet::NonSemantic200];

pub fn convert(input: &[u8], set: DebugSet, compute: bool) -> Vec<u8> {
    let (context, mut options, mut bytes) =
        (disan::inkwell::context::Context::create(), Options::default(), Vec::new());
    (options.debug_set, options.compute) = (Some(set), compute);
    disan::convert(&disan::load(&context, input.into()).unwrap(), &options)
        .unwrap()
        .spirv
        .write_to(&mut bytes)
        .unwrap();
    bytes
}
