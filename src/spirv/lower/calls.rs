//! Calls: of functions, of LLVM's intrinsics and of built-ins.

use std::rc::Rc;

use rspirv::spirv::Op;
use smallvec::SmallVec;

use super::Lowering;
use crate::builtins;
use crate::builtins::{Builtin, Intrinsic, Signature};
use crate::llvm::{Function, Instruction, Place, ValueKind};
use crate::spirv::build::Val;
use crate::spirv::library::{Call, mismatch};
use crate::spirv::{Refusal, Result, library};

/// What the name of a declared function stands for.
pub enum Callee {
    Function,
    Intrinsic(Intrinsic),
    Builtin(Builtin, Signature),
}

impl<'m> Lowering<'m, '_, '_> {
    pub(super) fn call(&mut self, instruction: Instruction<'m>) -> Result<Option<Val>> {
        let Some(function) = instruction.callee() else {
            let is_assembly = instruction.operands().last().is_some_and(|callee| callee.kind() == ValueKind::Other);
            return Err(Refusal::unsupported(if is_assembly { "inline assembly" } else { "function pointers" }));
        };
        match &*self.callee(function)? {
            Callee::Function => self.call_function(instruction, function).map(Some),
            Callee::Intrinsic(intrinsic) => self.call_intrinsic(instruction, *intrinsic),
            Callee::Builtin(builtin, signature) => {
                let mut call = self.prepare(instruction, Some(signature))?;
                // A struct comes back through a pointer in the first place.
                let Some(returned) = function.attribute_type(Place::Parameter(0), "sret") else {
                    return library::call_builtin(&mut self.build, &call, *builtin, signature);
                };
                let slot = call.arguments.remove(0);
                call.result = self.ty(returned)?;
                let value = library::call_builtin(&mut self.build, &call, *builtin, signature)?.ok_or_else(mismatch)?;
                let slot = self.build.point_to(slot, call.result)?;
                self.build.push(Op::Store, &[slot.id, value.id]);
                Ok(None)
            }
        }
    }

    fn callee(&mut self, function: Function<'m>) -> Result<Rc<Callee>> {
        if let Some(callee) = self.symbols.callees.get(&function) {
            return Ok(callee.clone());
        }
        let name = String::from_utf8_lossy(function.name());
        let callee = if !function.global().is_declaration() {
            Callee::Function
        } else if let Some(suffix) = name.strip_prefix("llvm.") {
            let is_allowed = self.build.writer.options.unknown_intrinsics.iter().any(|prefix| name.starts_with(prefix));
            let callee =
                builtins::intrinsics::lookup(suffix).map(Callee::Intrinsic).or(is_allowed.then_some(Callee::Function));
            callee.ok_or_else(|| Refusal::unsupported(format!("the intrinsic {name}")))?
        } else {
            let signature = Signature::of(function.name());
            match builtins::lookup(&signature) {
                Some(Builtin::Refused(feature)) => {
                    return Err(Refusal::unsupported(format!("{feature} ({})", signature.name)));
                }
                Some(builtin) => Callee::Builtin(builtin, signature),
                None => Callee::Function,
            }
        };
        Ok(self.symbols.callees.entry(function).or_insert(Rc::new(callee)).clone())
    }

    fn call_function(&mut self, instruction: Instruction<'m>, function: Function<'m>) -> Result<Val> {
        let declared = self.declared(function)?;
        if instruction.arguments().count() != declared.parameters.len()
            || instruction.value().ty() != function.result_type()
        {
            return Err(Refusal::unsupported("a call that does not match its function's type"));
        }
        let mut operands = SmallVec::<[u32; 8]>::from_slice(&[declared.id]);
        for (argument, &ty) in instruction.arguments().zip(&declared.parameters) {
            operands.push(self.operand_as(argument, ty)?.id);
        }
        if function.global().is_declaration() {
            // The other module may have been built without contraction.
            self.symbols.uncontracted.extend(instruction.block().map(|block| block.function()));
        }
        Ok(self.build.emit(Op::FunctionCall, declared.result, &operands))
    }

    /// Translates the arguments. A signature gives each pointer its pointee, and each null handle its type.
    pub(super) fn prepare(&mut self, instruction: Instruction<'m>, signature: Option<&Signature>) -> Result<Call> {
        let mut arguments = SmallVec::new();
        for (index, source) in instruction.arguments().enumerate() {
            let parameter = signature.map(|signature| signature.parameter(index)).unwrap_or_default();
            let argument = match (
                library::stated_type(&mut self.build, parameter),
                parameter.is_pointer && source.ty().is_pointer(),
            ) {
                (Some(pointee), true) => {
                    self.operand(source).and_then(|pointer| self.build.point_to(pointer, pointee))?
                }
                (Some(handle), false) if parameter.handle.is_some() && source.ty().is_pointer() => {
                    self.operand_as(source, handle)?
                }
                _ => self.operand(source)?,
            };
            arguments.push(argument);
        }
        let is_constant = instruction.arguments().zip(&arguments).all(|(source, argument): (_, &Val)| {
            self.symbols.constants.contains_key(&source) || self.build.pool.specialized.contains(&argument.id)
        });
        Ok(Call { arguments, result: self.type_of(instruction.value())?, is_constant })
    }
}
