//! The code generator and the debug emitter.
//!
//! The generator walks the module once and streams words into sections. Its methods are spread over this folder by
//! topic. LLVM has types that SPIR-V lacks, so every value carries a [`Ty`] that says what it is and how it is held.

mod arithmetic;
mod aux_data;
mod calls;
mod casts;
mod constants;
mod control;
mod debug;
mod decorations;
mod entry_points;
mod function;
mod globals;
mod handles;
mod instructions;
mod interfaces;
mod memory;
mod section;
mod signatures;
mod types;
mod wide;
mod writer;

use std::rc::Rc;

use rspirv::spirv::{AddressingModel, Op};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Error;
use crate::builtins::Handle;
use crate::findings::Position;
use crate::llvm::{self, Function, Instruction, Module, Value};
pub use debug::generate;
use types::Ty;
use writer::{Id, MAX_BOUND, Writer};

/// Why the code cannot be converted.
#[derive(Debug)]
pub enum Refusal {
    Error(Box<Error>),
    /// The one limit that debug info can take a module past.
    TooManyIds,
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Error(error) => *error,
            Refusal::TooManyIds => Refusal::limit(format!("the module would have more than {MAX_BOUND} ids")).into(),
        }
    }
}

/// A module's words, in the chunks that they were built in.
pub type Words = Vec<Vec<u32>>;

type Result<T> = std::result::Result<T, Refusal>;

impl Refusal {
    /// `construct` is something that the converter does not have.
    fn unsupported(construct: impl Into<String>) -> Self {
        Self::Error(Box::new(Error::Unsupported { construct: construct.into(), place: Box::default() }))
    }

    /// The options rule out a version or an extension that the code needs.
    fn forbidden(need: String) -> Self {
        Self::Error(Box::new(Error::Forbidden { need, place: Box::default() }))
    }

    fn limit(limit: String) -> Self {
        Self::Error(Box::new(Error::Limit { limit, place: Box::default() }))
    }

    /// Says where it arose, unless that is known already.
    fn at(mut self, symbol: Value<'_>, instruction: Option<Instruction<'_>>) -> Self {
        if let Self::Error(error) = &mut self
            && let Some(place) = error.place_mut().filter(|place| place.symbol.is_none())
        {
            let name = symbol.name();
            place.symbol = Some(llvm::demangle(name).unwrap_or_else(|| String::from_utf8_lossy(name).into_owned()));
            let node = instruction.and_then(Instruction::location).filter(|location| location.line() != 0);
            place.position = node.or_else(|| symbol.attachment("dbg")).and_then(Position::of);
        }
        self
    }
}

/// A value in the module that is being written.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
struct Val {
    id: Id,
    ty: Ty,
}

struct Generator<'m, 'a> {
    module: Module<'m>,
    writer: Writer<'a>,
    types: types::Table<'m>,
    /// Constants and global variables.
    constants: FxHashMap<Value<'m>, Val>,
    /// The value of each integer constant.
    integers: FxHashMap<Id, u64>,
    /// How deep the translation of a constant or a type is nested.
    depth: u32,
    /// Whether instructions go into a global variable's initializer, and not into a function.
    in_initializer: bool,
    globals: globals::Globals<'m>,
    signatures: FxHashMap<Function<'m>, Rc<signatures::Declared>>,
    callees: FxHashMap<Function<'m>, Rc<calls::Callee>>,
    /// The pointers of older bitcode that stand for images, samplers and events.
    handles: FxHashMap<Value<'m>, Handle>,
    /// The functions whose multiplications and additions must not be fused.
    uncontracted: FxHashSet<Function<'m>>,
    helpers: memory::Helpers,
    aliasing: decorations::Aliasing<'m>,
    body: function::Body<'m>,
    debug: Option<debug::Emitter<'m, 'a>>,
}

impl<'m, 'a> Generator<'m, 'a> {
    fn new(module: Module<'m>, writer: Writer<'a>, debug: Option<debug::Emitter<'m, 'a>>) -> Self {
        Self {
            module,
            writer,
            types: types::Table::default(),
            constants: FxHashMap::default(),
            integers: FxHashMap::default(),
            depth: 0,
            in_initializer: false,
            globals: globals::Globals::default(),
            signatures: FxHashMap::default(),
            callees: FxHashMap::default(),
            handles: handles::infer(module),
            uncontracted: FxHashSet::default(),
            helpers: memory::Helpers::default(),
            aliasing: decorations::Aliasing::default(),
            body: function::Body::default(),
            debug,
        }
    }

    fn run(mut self) -> Result<Words> {
        let module = self.module;
        let variables = self.define_variables()?;
        let mut functions = Vec::new();
        for function in module.definitions() {
            functions
                .push((function, self.declared(function).map_err(|refusal| refusal.at(function.value(), None))?.id));
        }
        if let Some(debug) = &mut self.debug {
            debug.begin_module(&mut self.writer, &functions, &variables);
        }
        for (function, _) in functions {
            self.define_function(function).map_err(|refusal| refusal.at(function.value(), None))?;
        }
        self.define_helpers()?;
        self.declare_entry_points()?;
        if self.writer.options.aux_data {
            self.write_aux_data()?;
        }
        // It lets users find out, even from a linked program, which translator ran.
        self.writer.string(concat!("Converted by disan ", env!("CARGO_PKG_VERSION")));
        if let Some(debug) = self.debug.take() {
            debug.finish(&mut self.writer);
        }
        let is_64_bit = module.pointer_bits(0) == 64;
        self.writer.finish(if is_64_bit { AddressingModel::Physical64 } else { AddressingModel::Physical32 })
    }

    /// Adds an instruction that has a result.
    fn emit(&mut self, op: Op, ty: Ty, operands: &[u32]) -> Val {
        let (type_id, id) = (self.value_type_id(ty), self.writer.id());
        if self.in_initializer {
            self.writer.globals.push_parts(Op::SpecConstantOp, &[type_id, id, op as u32], operands);
            self.globals.specialized.insert(id);
        } else {
            self.body.code.push_parts(op, &[type_id, id], operands);
        }
        Val { id, ty }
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
