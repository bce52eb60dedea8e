//! Facts about a module's code, which the sanitizer and the generator both go by.
//!
//! The survey refuses what the converter does not know, so that nothing is accepted by oversight.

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

pub use callees::{Callee, Callees};
pub use code_types::CodeTypes;
pub use flow::Frozen;
pub use screen::screen;
pub use storage::Storage;
pub use structors::Structors;
pub use target::{Target, address_space, adopt};

use crate::builtins::Intrinsic;
use crate::findings::Error;
use crate::llvm::{Function, Module, Value, ValueKind};
use crate::options::Options;

/// What the generator must know of the whole module before it writes a part.
pub struct Survey<'m> {
    pub callees: Callees<'m>,
    pub code_types: CodeTypes<'m>,
    pub frozen: Frozen<'m>,
    pub structors: Structors<'m>,
    /// The functions in which, or under which, a multiplication and an addition must not be fused.
    pub uncontracted: FxHashSet<Function<'m>>,
    /// The functions that may end their work-item.
    pub trapping: FxHashSet<Function<'m>>,
}

impl<'m> Survey<'m> {
    /// Surveys a valid module.
    pub fn new(module: Module<'m>, options: &Options) -> Result<Self, Error> {
        let callees = Callees::new(module, options);
        let notes = screen::walk(module, options, &callees, false).0?;
        let mut memory = flow::Memory::new(module, &callees);
        let frozen = Frozen::new(&mut memory, notes.frozen);
        let mut uncontracted = flow::fusable_sums(&mut memory, &notes.products, &notes.sums);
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
        Ok(Self { callees, code_types, frozen, structors, uncontracted, trapping })
    }
}

/// The string that an annotation points to.
pub fn annotation_text<'m>(module: Module<'m>, pointer: Value<'m>) -> Option<String> {
    let ValueKind::Variable(global) = module.strip_offsets(pointer).0.kind() else { return None };
    let bytes =
        global.initializer()?.elements().map_while(|byte| u8::try_from(byte.integer()?).ok().filter(|&byte| byte != 0));
    Some(String::from_utf8_lossy(&bytes.collect::<Vec<_>>()).into_owned())
}
