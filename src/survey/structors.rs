//! The functions that run when a program is loaded and unloaded.

use std::ffi::CStr;

use crate::findings::Error;
use crate::llvm::{Function, Module, Value, ValueKind};

/// Each list is in the order of running.
pub struct Structors<'m> {
    pub constructors: Vec<Function<'m>>,
    pub destructors: Vec<Function<'m>>,
}

impl<'m> Structors<'m> {
    pub fn new(module: Module<'m>) -> Result<Self, Error> {
        let mut destructors = by_priority(module, c"llvm.global_dtors")?;
        destructors.reverse();
        Ok(Self { constructors: by_priority(module, c"llvm.global_ctors")?, destructors })
    }

    pub fn contain(&self, function: Function<'m>) -> bool {
        // Asking the function's few users spares a search of lists that may be long.
        function.value().users().any(|user| user.kind() == ValueKind::Aggregate)
            && (self.constructors.contains(&function) || self.destructors.contains(&function))
    }
}

fn by_priority<'m>(module: Module<'m>, name: &CStr) -> Result<Vec<Function<'m>>, Error> {
    let mut functions = Vec::new();
    for entry in module.variable(name).and_then(|list| list.initializer()).into_iter().flat_map(Value::elements) {
        let mut fields = entry.elements();
        let priority = fields.next().and_then(Value::integer);
        match fields.next().map(|function| module.strip_offsets(function).0.without_aliases().kind()) {
            Some(ValueKind::Function(function)) if function.parameters().next().is_none() => {
                functions.push((priority, function))
            }
            Some(ValueKind::Zero) => {}
            _ => return Err(Error::unsupported(format!("this entry of {}", name.to_string_lossy()))),
        }
    }
    functions.sort_by_key(|&(priority, _)| priority);
    Ok(functions.into_iter().map(|(_, function)| function).collect())
}
