//! Facts about a module's code, which the sanitizer and the generator both go by.
//!
//! The survey refuses what the converter does not know, so that nothing is accepted by oversight.

mod annotation;
mod callees;
mod code_types;
mod escapes;
mod flow;
mod screen;
mod storage;
mod structors;
mod target;
mod vocabulary;

use rustc_hash::FxHashSet;

pub use annotation::Annotation;
pub use callees::{Callee, Callees};
pub use code_types::CodeTypes;
pub use flow::Frozen;
pub use screen::screen;
pub use storage::Storage;
pub use structors::Structors;
pub use target::{Target, address_space, adopt};

use crate::builtins::Intrinsic;
use crate::findings::{Error, Finding};
use crate::llvm::{AttachmentKind, Function, Instruction, Module, Place, ValueKind};
use crate::options::Options;

/// What the generator must know of the whole module before it writes a part.
pub struct Survey<'m> {
    pub callees: Callees<'m>,
    pub code_types: CodeTypes<'m>,
    pub frozen: Frozen<'m>,
    pub structors: Structors<'m>,
    /// The functions in which, or under which, a multiplication and an addition must not be fused.
    pub uncontracted: FxHashSet<Function<'m>>,
    /// The functions that call through a pointer, or run assembly.
    pub indirect_callers: FxHashSet<Function<'m>>,
    /// The kinds of metadata that some instruction has.
    pub attached: FxHashSet<AttachmentKind>,
    /// The functions that may end their work-item.
    pub trapping: FxHashSet<Function<'m>>,
    /// The hints that are not dropped in silence.
    pub warnings: Vec<Finding>,
    /// Whether it has ESIMD code.
    pub is_vector_compute: bool,
}

impl<'m> Survey<'m> {
    /// Surveys a valid module.
    pub fn new(module: Module<'m>, options: &Options) -> Result<Self, Error> {
        let callees = Callees::new(module, options);
        let notes = screen::walk(module, options, &callees, false).0?;
        let mut memory = flow::Memory::new(module, &callees);
        let frozen = Frozen::new(&mut memory, notes.frozen);
        let mut uncontracted = flow::fusable_sums(&mut memory, &notes.products, &notes.sums);
        uncontracted.extend(&notes.indirect_callers);
        let mut trapping = FxHashSet::default();
        for (function, callee) in callees.iter() {
            let callers = function.calls().filter_map(|call| Some(call.block()?.function()));
            match callee {
                Callee::Intrinsic(Intrinsic::Trap) => trapping.extend(callers),
                // The other module may have been built without contraction.
                Callee::Function => uncontracted.extend(callers),
                _ => {}
            }
        }
        Function::add_callers(&mut uncontracted);
        Function::add_callers(&mut trapping);
        let (code_types, structors) = (CodeTypes::of(module, notes.types), Structors::new(module)?);
        let is_vector_compute = module.functions().any(is_vector_compute)
            || module.variables().any(|global| Storage::of(global) == Storage::Register);
        Ok(Self {
            callees,
            code_types,
            frozen,
            structors,
            uncontracted,
            indirect_callers: notes.indirect_callers,
            attached: notes.attached,
            trapping,
            warnings: notes.warnings,
            is_vector_compute,
        })
    }
}

pub fn is_vector_compute(function: Function<'_>) -> bool {
    function.has_attribute(Place::Function, "VCFunction")
}

pub fn is_matrix_function(name: &[u8]) -> bool {
    memchr::memmem::find(name, b"__spirv_CooperativeMatrix").is_some()
}

/// The functions that call a declared one with such a name.
pub fn callers_of<'m>(module: Module<'m>, is_named: fn(&[u8]) -> bool) -> FxHashSet<Function<'m>> {
    let callees = module.functions().filter(|function| function.global().is_declaration() && is_named(function.name()));
    callees.flat_map(Function::calls).filter_map(|call| Some(call.block()?.function())).collect()
}

/// Whether only the running code knows how much an `alloca` holds. A specialization constant is known before.
pub fn is_dynamic<'m>(alloca: Instruction<'m>, callees: &Callees<'m>) -> bool {
    let callee = alloca.operand(0).as_instruction().and_then(|count| callees.of(count));
    let is_specialized =
        matches!(callee, Some(Callee::Builtin(_, signature)) if signature.name == "__spirv_SpecConstant");
    alloca.operand(0).integer().is_none() && !is_specialized
}

/// Whether it is the code of a block of OpenCL C. A block holds that address, but only direct calls go there.
pub fn is_block(function: Function<'_>) -> bool {
    function.name().windows(13).any(|part| part == b"_block_invoke")
}

/// Whether a function may be called through a pointer.
pub fn is_address_taken(function: Function<'_>) -> bool {
    let (mut pending, mut seen) = (vec![function.value()], FxHashSet::default());
    while let Some(value) = pending.pop() {
        for user in value.users() {
            let is_taken = match user.kind() {
                ValueKind::Instruction(call) => {
                    !call.calls_as_declared(function) || call.arguments().any(|argument| argument == value)
                }
                ValueKind::Variable(global) => !global.is_compiler_data(),
                _ => {
                    pending.extend(Some(user).filter(|&user| seen.insert(user)));
                    false
                }
            };
            if is_taken {
                return !is_block(function);
            }
        }
    }
    false
}
