//! What each declared function stands for.

use rspirv::spirv::SourceLanguage;
use rustc_hash::FxHashMap;

use crate::builtins::{self, Builtin, Intrinsic, Signature};
use crate::llvm::{Function, Instruction, Module, Node};
use crate::options::Options;

pub enum Callee {
    /// This module or another defines it.
    Function,
    Intrinsic(Intrinsic),
    Builtin(Builtin, Signature),
    /// The converter does not have this.
    Refused(String),
}

pub struct Callees<'m> {
    declared: FxHashMap<Function<'m>, Callee>,
    /// Whether the source has OpenCL C's built-in functions. In SYCL their names are free.
    pub is_opencl: bool,
}

impl<'m> Callees<'m> {
    pub fn new(module: Module<'m>, options: &Options) -> Self {
        let language =
            module.named_metadata("spirv.Source").next().and_then(|source| source.operand(0)).and_then(Node::integer);
        let is_opencl =
            language != Some(SourceLanguage::OpenCL_CPP as u64) && language != Some(SourceLanguage::SYCL as u64);
        let is_used =
            |function: &Function<'m>| function.global().is_declaration() && function.value().users().next().is_some();
        let declared =
            module.functions().filter(is_used).map(|function| (function, classify(function, is_opencl, options)));
        Self { declared: declared.collect(), is_opencl }
    }

    pub fn get(&self, function: Function<'m>) -> &Callee {
        self.declared.get(&function).unwrap_or(&Callee::Function)
    }

    /// What an instruction calls, if it is a direct call.
    pub fn of(&self, call: Instruction<'m>) -> Option<&Callee> {
        call.callee().map(|function| self.get(function))
    }

    /// The declared functions that are used.
    pub fn iter(&self) -> impl Iterator<Item = (Function<'m>, &Callee)> {
        self.declared.iter().map(|(&function, callee)| (function, callee))
    }
}

fn classify(function: Function<'_>, is_opencl: bool, options: &Options) -> Callee {
    let name = String::from_utf8_lossy(function.name());
    if let Some(suffix) = name.strip_prefix("llvm.") {
        return match builtins::intrinsics::lookup(suffix) {
            Some(intrinsic) => Callee::Intrinsic(intrinsic),
            None if suffix.starts_with("genx.") && super::is_vector_compute(function)
                || options.unknown_intrinsics.iter().any(|prefix| name.starts_with(prefix)) =>
            {
                Callee::Function
            }
            None => Callee::Refused(format!("the intrinsic {name}")),
        };
    }
    let signature = Signature::of(function.name());
    match builtins::lookup(&signature)
        .filter(|_| is_opencl || !signature.is_mangled() || signature.name.starts_with("__"))
    {
        Some(Builtin::Refused(feature)) => Callee::Refused(format!("{feature} ({})", signature.name)),
        Some(builtin) => Callee::Builtin(builtin, signature),
        None => Callee::Function,
    }
}
