//! The frame around the code of a function, and the helpers that stand in for instructions which need branches.

use rspirv::spirv::{Decoration, FunctionControl, Op};
use rustc_hash::FxHashMap;

use super::arithmetic::{Ids, ids};
use super::memory::Access;
use super::types::Ty;
use super::{Builder, Sink, Val};
use crate::builtins::Change;
use crate::spirv::section::Section;
use crate::spirv::writer::Id;

#[derive(Clone)]
pub struct Declared {
    pub id: Id,
    pub result: Ty,
    pub parameters: Vec<Ty>,
}

/// What a helper does. With the types of its parameters, that tells it from all others.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Job {
    Arithmetic(Op),
    /// `memset` or `memmove`.
    Bytes(Access),
    LoadIf(Access),
    StoreIf(Access),
    /// A loop of compare-exchange, with its scope and semantics as far as they are constant.
    Atomic(Change, [Option<u64>; 2]),
}

pub type Helpers = FxHashMap<(Job, Vec<Ty>, bool), Id>;

impl Builder<'_, '_> {
    /// `OpFunction` and its parameters, without decorations.
    pub fn bare_head(&mut self, declared: &Declared, control: FunctionControl) -> (Section, Vec<Val>) {
        let types: Vec<_> =
            [declared.result].iter().chain(&declared.parameters).map(|&ty| self.value_type_id(ty)).collect();
        let function_type = self.writer.intern(Op::TypeFunction, None, &types);
        let mut head = Section::default();
        head.push(Op::Function, &[types[0], declared.id, control.bits(), function_type]);
        let parameter = |(&ty, &type_id): (&Ty, &Id)| {
            let id = self.writer.id();
            head.push(Op::FunctionParameter, &[type_id, id]);
            Val { id, ty }
        };
        let parameters = declared.parameters.iter().zip(&types[1..]).map(parameter).collect();
        (head, parameters)
    }

    /// Adds a function to the module, with this sink as its body. `entry` labels its first block.
    pub fn end_function(&mut self, mut head: Section, entry: Id, prologue: &mut Section) {
        head.push(Op::Label, &[entry]);
        self.push(Op::FunctionEnd, &[]);
        for section in [&mut head, &mut self.sink.variables, prologue, &mut self.sink.code] {
            self.writer.definitions.append(section);
        }
    }

    /// Defines a function that has no debug info, apart from any that is being written. `body` gives its result.
    pub fn define(&mut self, head: Section, body: impl FnOnce(&mut Builder<'_, '_>) -> Option<Val>) {
        let entry = self.writer.id();
        let mut sink = Sink { label: entry, ..Sink::default() };
        let mut build = self.onto(&mut sink);
        let result = body(&mut build);
        build.return_with(result);
        build.end_function(head, entry, &mut Section::default());
    }

    pub fn call(&mut self, function: Id, result: Ty, arguments: &[Val]) -> Val {
        let operands: Ids = [function].into_iter().chain(ids(arguments)).collect();
        self.emit(Op::FunctionCall, result, &operands)
    }

    /// Calls a helper, which `body` defines on first use.
    pub fn call_helper<const N: usize>(
        &mut self,
        job: Job,
        result: Ty,
        arguments: [Val; N],
        body: impl FnOnce(&mut Builder<'_, '_>, [Val; N]) -> Option<Val>,
    ) -> Val {
        let key = (job, arguments.map(|argument| argument.ty).to_vec(), self.pool.in_vector_compute);
        let id = self.pool.helpers.get(&key).copied().unwrap_or_else(|| {
            let declared = Declared { id: self.writer.id(), result, parameters: key.1.clone() };
            let (head, parameters) = self.bare_head(&declared, FunctionControl::INLINE);
            if key.2 {
                self.writer.decorate(declared.id, Decoration::VectorComputeFunctionINTEL, &[]);
            }
            self.define(head, |build| body(build, std::array::from_fn(|index| parameters[index])));
            self.pool.helpers.insert(key, declared.id);
            declared.id
        });
        self.call(id, result, &arguments)
    }
}
