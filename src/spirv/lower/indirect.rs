//! Function pointers, calls through them, and inline assembly.

use rspirv::spirv::{Capability, Decoration, Op};

use super::Lowering;
use super::passing::Face;
use super::signatures::{ATTRIBUTES, stated_pointee};
use crate::grammar;
use crate::llvm::{Assembly, Bearer, Function, Instruction, Place};
use crate::spirv::build::Val;
use crate::spirv::build::arithmetic::{Ids, ids};
use crate::spirv::build::types::{Form, Ty};
use crate::spirv::library::mismatch;
use crate::spirv::writer::string_words;
use crate::spirv::{Refusal, Result};
use crate::survey::Callee;

impl<'m> Lowering<'m, '_, '_> {
    /// A function's address, in the storage class of the pointer type `ty`.
    pub(super) fn function_address(&mut self, function: Function<'m>, ty: Ty) -> Result<Val> {
        if !matches!(self.survey.callees.get(function), Callee::Function) {
            return Err(Refusal::unsupported("the address of a built-in function"));
        }
        self.build.writer.require(Capability::FunctionPointersINTEL)?;
        let declared = &self.declared(function)?.outer.declared;
        let pointee = self.build.types.function(declared.result, &declared.parameters);
        let ty = self.build.types.pointer(self.build.types.storage_class(ty).ok_or_else(mismatch)?, pointee);
        Ok(self.build.interned(Op::ConstantFunctionPointerINTEL, ty, &[declared.id]))
    }

    /// Calls whatever a pointer leads to, in the way that other modules call a function.
    pub(super) fn call_pointer(&mut self, call: Instruction<'m>) -> Result<Val> {
        self.build.writer.require(Capability::FunctionPointersINTEL)?;
        let mut parameters = Vec::new();
        for (argument, index) in call.arguments().zip(0..) {
            let ty = self.type_of(argument)?;
            parameters.push(match stated_pointee(Bearer::Call(call), index).zip(self.build.types.storage_class(ty)) {
                Some((pointee, class)) => self.storage_type(pointee).map(|to| self.build.types.pointer(class, to))?,
                None => ty,
            });
        }
        let result = self.ty(call.value().ty())?;
        let face = Face::outer(&mut self.build, result, &parameters);
        let pointee = self.build.types.function(face.declared.result, &face.declared.parameters);
        let pointer = self.operand(call.called().ok_or_else(mismatch)?)?;
        let pointer = self.build.point_to(pointer, pointee)?;
        let arguments = self.arguments(call, &face)?;
        let result = face.call_by(&mut self.build, &arguments, None, |build, arguments| {
            let operands: Ids = [pointer.id].into_iter().chain(ids(arguments)).collect();
            let result = build.emit(Op::FunctionPointerCallINTEL, face.declared.result, &operands);
            // These say how an argument is passed.
            for (index, (name, attribute)) in
                (0..).zip(call.arguments()).flat_map(|(index, _)| ATTRIBUTES[..4].iter().map(move |row| (index, row)))
            {
                if Bearer::Call(call).has(Place::Parameter(index), name) {
                    let operands = [result.id, grammar::ARGUMENT_ATTRIBUTE, index, *attribute as u32];
                    build.writer.decorations.push(Op::Decorate, &operands);
                }
            }
            result
        });
        self.admit(call.value(), result)
    }

    pub(super) fn call_assembly(&mut self, call: Instruction<'m>, assembly: &Assembly<'m>) -> Result<Val> {
        self.build.writer.require(Capability::AsmINTEL)?;
        let mut arguments = Vec::new();
        for argument in call.arguments() {
            let ty = self.type_of(argument)?;
            arguments.push(self.operand_as(argument, ty)?);
        }
        let result = self.ty(call.value().ty())?;
        let types: Vec<_> = arguments.iter().map(|argument| argument.ty).collect();
        if types
            .iter()
            .chain([&result])
            .any(|&ty| !self.build.types.is_exact(ty) && self.build.types.form(ty) != Form::Bool)
        {
            return Err(Refusal::unsupported("inline assembly on a type that SPIR-V lacks"));
        }
        let function = self.build.types.function(result, &types);
        let types = [result, function].map(|ty| self.build.type_id(ty));
        let (writer, module) = (&mut *self.build.writer, self.symbols.module);
        let target = *self.symbols.assembly.entry(None).or_insert_with(|| {
            let id = writer.id();
            writer.globals.push_parts(Op::AsmTargetINTEL, &[id], &string_words(&module.triple()));
            id
        });
        let declared = *self.symbols.assembly.entry(call.called()).or_insert_with(|| {
            let texts = [assembly.text, assembly.constraints].map(|text| string_words(&String::from_utf8_lossy(text)));
            let id = writer.id();
            writer.globals.push_parts(Op::AsmINTEL, &[types[0], id, types[1], target], &texts.concat());
            if assembly.has_side_effects {
                writer.decorate(id, Decoration::SideEffectsINTEL, &[]);
            }
            id
        });
        let operands: Ids = [declared].into_iter().chain(ids(&arguments)).collect();
        Ok(self.build.emit(Op::AsmCallINTEL, result, &operands))
    }
}
