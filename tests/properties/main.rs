//! Seeded property tests. `DISAN_ROUNDS=N` runs N times as many seeds.

#[path = "../common/mod.rs"]
mod common;
mod expressions;
mod kernels;
#[path = "../conform/library.rs"]
mod library;
mod mutations;
mod witness;

use common::seeds;
use disan::DebugSet;
use disan::conform::{Argument, Launch, Module, Number};
use library::SETS;

/// Converts a module, which must then keep the rules of form.
fn convert(input: &[u8], set: DebugSet, compute: bool) -> Module {
    let module = Module::read(&library::convert(input, set, compute)).unwrap();
    assert_eq!(disan::conform::check(&module), []);
    module
}

/// Often a value at which arithmetic changes its behaviour, at some width.
fn number(random: &mut fastrand::Rng) -> u64 {
    let near = random.u64(..5).wrapping_sub(2);
    match random.u8(..4) {
        0 => near,
        1 => random.u64(..70),
        2 => (1_u64 << random.choice([7, 8, 15, 16, 31, 32, 63]).unwrap()).wrapping_add(near),
        _ => random.u64(..),
    }
}

/// The kernels take a buffer, and then these.
fn launch(inputs: &[u64]) -> Launch {
    let inputs = inputs.iter().map(|&input| Argument::Value(vec![Number::Integer(input.into())]));
    Launch { arguments: [Argument::Buffer(Vec::new())].into_iter().chain(inputs).collect(), work_item: 0 }
}
