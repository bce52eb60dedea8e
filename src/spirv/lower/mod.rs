//! Walks LLVM's module, and has the builder make what each of its parts stands for.

mod annotations;
mod atomics;
mod aux_data;
mod calls;
mod casts;
mod control;
mod decorations;
mod entry_points;
mod function;
mod globals;
mod handles;
mod indirect;
mod initializers;
mod instructions;
mod interfaces;
mod intrinsics;
mod memory;
mod operands;
mod passing;
mod records;
mod signatures;
mod traps;
mod types;
mod vector_compute;
mod wrappers;

use std::rc::Rc;

use rspirv::spirv::AddressingModel;
use rustc_hash::FxHashMap;

use super::{Refusal, Result, Words};
use crate::builtins::Handle;
use crate::findings;
use crate::llvm::{Dominators, Function, Instruction, Module, Type, Value};
use crate::sanitize::{Located, Locator};
use crate::spirv::build::types::Ty;
use crate::spirv::build::{Builder, Output, Sink, Val};
use crate::spirv::debug::Emitter;
use crate::spirv::writer::{Id, Writer};
use crate::survey::Survey;
use passing::Head;

/// What each part of the module has become.
pub struct Symbols<'m> {
    module: Module<'m>,
    types: FxHashMap<Type<'m>, Ty>,
    /// Constants and global variables.
    constants: FxHashMap<Value<'m>, Val>,
    pub globals: globals::Globals<'m>,
    signatures: FxHashMap<Function<'m>, Rc<Head>>,
    /// The pointers of older bitcode that stand for images, samplers and events.
    handles: FxHashMap<Value<'m>, Handle>,
    /// The declared pieces of inline assembly, and their target.
    assembly: FxHashMap<Option<Value<'m>>, Id>,
    kinds: decorations::Kinds,
    aliasing: decorations::Aliasing<'m>,
}

/// What belongs to the function that is being written.
#[derive(Default)]
pub struct Frame<'m> {
    pub locals: FxHashMap<Value<'m>, Val>,
    /// What runs before the function's own code.
    prologue: Sink,
    head: Option<Rc<Head>>,
    /// As they are passed.
    parameters: Vec<Val>,
    /// The block that returns, if several lead there.
    end: Option<Id>,
    /// Where it tells its caller that the work-item has ended.
    exit: Option<Val>,
    /// Whether it has a variable-length array. Found on first use.
    grows_stack: Option<bool>,
}

/// Lowers one function, or one initializer.
pub struct Lowering<'m, 'b, 'o> {
    pub build: Builder<'b, 'o>,
    survey: &'b Survey<'m>,
    pub symbols: &'b mut Symbols<'m>,
    pub frame: &'b mut Frame<'m>,
    /// How deep the translation of a constant or a type is nested.
    depth: u32,
}

/// Without a `locator`, local variables get no locations.
pub fn lower<'m>(
    module: Module<'m>,
    survey: &Survey<'m>,
    mut writer: Writer<'_>,
    mut debug: Option<Emitter<'m, '_>>,
    mut locator: Option<&mut Locator<'_, 'm>>,
) -> Result<Words> {
    survey.code_types.capabilities().for_each(|capability| writer.declare(capability));
    let mut output = Output::new(writer, module.pointer_bits(0));
    let mut symbols = Symbols {
        module,
        types: FxHashMap::default(),
        constants: FxHashMap::default(),
        globals: globals::Globals::default(),
        signatures: FxHashMap::default(),
        assembly: FxHashMap::default(),
        handles: handles::infer(module),
        kinds: decorations::Kinds::of(module, survey),
        aliasing: decorations::Aliasing::default(),
    };
    let (mut sink, mut frame) = Default::default();
    let mut lowering =
        Lowering { build: output.onto(&mut sink), survey, symbols: &mut symbols, frame: &mut frame, depth: 0 };
    lowering.begin_vector_compute()?;
    let variables = lowering.define_variables()?;
    let mut functions = Vec::new();
    for function in module.definitions() {
        let declared = lowering.declared(function).map_err(|refusal| refusal.at(function.value(), None))?;
        functions.push((function, declared.body().declared.id));
    }
    if let Some(debug) = &mut debug {
        debug.begin_module(lowering.build.writer, &functions, &variables);
    }
    for (function, _) in functions {
        let Some(dominators) = Dominators::new(function) else { continue };
        let mut define = |located: Located<'m>| lowering.define_function(function, &dominators, &mut debug, &located);
        let outcome = match &mut locator {
            // The next function's homes then take the same memory, and another attempt finds none.
            Some(locator) => function.with_temporary_code(|| define(locator.list(function, &dominators))),
            None => define(Located::default()),
        };
        outcome.map_err(|refusal| refusal.at(function.value(), None))?;
        lowering.frame.clear();
    }
    lowering.export_aliases()?;
    lowering.declare_entry_points()?;
    lowering.annotate_symbols()?;
    if lowering.build.writer.options.aux_data {
        lowering.write_aux_data()?;
    }
    let mut writer = output.writer;
    // It lets users find out, even from a linked program, which translator ran.
    writer.string(concat!("Converted by disan ", env!("CARGO_PKG_VERSION")));
    if let Some(debug) = debug {
        debug.finish(&mut writer);
    }
    let is_64_bit = module.pointer_bits(0) == 64;
    writer.finish(if is_64_bit { AddressingModel::Physical64 } else { AddressingModel::Physical32 })
}

impl Frame<'_> {
    fn clear(&mut self) {
        // Clearing costs the map's capacity, which one huge function must not leave to all the others.
        let used = self.locals.len();
        self.locals.clear();
        (self.exit, self.grows_stack) = (None, None);
        self.locals.shrink_to(4 * used + 256);
    }
}

impl Refusal {
    /// Says where it arose, unless that is known already.
    pub fn at(mut self, symbol: Value<'_>, instruction: Option<Instruction<'_>>) -> Self {
        if let Self::Error(error) = &mut self
            && let Some(place) = error.place_mut().filter(|place| place.symbol.is_none())
        {
            *place = findings::Place::of(symbol, instruction);
        }
        self
    }
}

impl<'m, 'o> Lowering<'m, '_, 'o> {
    /// Lowers a global variable's initializer, apart from any function that is being written.
    fn as_initializer<T>(&mut self, lower: impl FnOnce(&mut Lowering<'m, '_, 'o>) -> Result<T>) -> Result<T> {
        let (mut sink, mut frame) = (Sink::initializer(), Frame::default());
        let build = self.build.onto(&mut sink);
        let result = lower(&mut Lowering {
            build,
            survey: self.survey,
            symbols: self.symbols,
            frame: &mut frame,
            depth: self.depth,
        })?;
        if sink.code.len() > 0 {
            return Err(Refusal::unsupported("an initializer that takes code to compute"));
        }
        Ok(result)
    }

    /// Runs one level of a translation that follows the nesting of the input.
    fn nested<T>(&mut self, translate: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        /// SPIR-V's own limit for structs.
        const MAX_DEPTH: u32 = 255;
        if self.depth == MAX_DEPTH {
            return Err(Refusal::limit(format!("a type or a constant is nested more than {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        let result = translate(self);
        self.depth -= 1;
        result
    }
}
