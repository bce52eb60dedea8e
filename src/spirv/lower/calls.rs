//! Calls: of functions, of LLVM's intrinsics and of built-ins.

use rspirv::spirv::MemorySemantics;
use smallvec::SmallVec;

use super::Lowering;
use crate::builtins::{Builtin, Signature};
use crate::llvm::{Function, Instruction, Place, Type, Value};
use crate::spirv::build::Val;
use crate::spirv::build::memory::Access;
use crate::spirv::library::{Call, mismatch};
use crate::spirv::{Refusal, Result, library};
use crate::survey::Callee;

impl<'m> Lowering<'m, '_, '_> {
    pub(super) fn call(&mut self, instruction: Instruction<'m>) -> Result<Option<Val>> {
        let function = instruction.callee().ok_or_else(|| Refusal::unsupported("function pointers"))?;
        match self.survey.callees.get(function) {
            Callee::Function => self.call_function(instruction, function).map(Some),
            Callee::Intrinsic(intrinsic) => self.call_intrinsic(instruction, *intrinsic),
            Callee::Builtin(builtin, signature) => self.call_builtin(instruction, function, *builtin, signature),
            Callee::Refused(construct) => Err(Refusal::unsupported(construct)),
        }
    }

    fn call_builtin(
        &mut self,
        instruction: Instruction<'m>,
        function: Function<'m>,
        mut builtin: Builtin,
        signature: &Signature,
    ) -> Result<Option<Val>> {
        // OpenCL 1.2 has one order for all fences.
        if let Builtin::Fence(Some(order)) = &mut builtin
            && self.source_version().is_none_or(|[major, _]| major < 2)
        {
            *order = MemorySemantics::SEQUENTIALLY_CONSISTENT;
        }
        let mut call = self.prepare(instruction, Some(signature))?;
        // A struct goes in and comes back through a pointer. One around a single number, as SYCL's `half` is, is that number.
        for (argument, index) in call.arguments.iter_mut().zip(0..) {
            if let Some(copied) = function.attribute_type(Place::Parameter(index), "byval") {
                let ty = self.ty(unwrapped(copied))?;
                *argument = self.build.load(*argument, ty, Access::aligned(1))?;
            }
        }
        let mut slot = None;
        if let Some(returned) =
            function.attribute_type(Place::Parameter(0), "sret").filter(|_| !call.arguments.is_empty())
        {
            call.result = self.ty(unwrapped(returned))?;
            // Readers want the address before the instruction.
            slot = Some(self.build.point_to(call.arguments.remove(0), call.result)?);
        }
        let result = library::call_builtin(&mut self.build, &call, builtin, signature)?;
        let result = result.map(|result| self.build.clean(result)).transpose()?;
        let Some(slot) = slot else { return Ok(result) };
        self.build.store(slot, result.ok_or_else(mismatch)?, Access::aligned(1)).map(|()| None)
    }

    fn call_function(&mut self, instruction: Instruction<'m>, function: Function<'m>) -> Result<Val> {
        let head = self.declared(function)?;
        let matches = |(argument, parameter): (Value<'m>, Value<'m>)| argument.ty() == parameter.ty();
        if instruction.arguments().count() != head.outer.own_count()
            || instruction.value().ty() != function.result_type()
            || !instruction.arguments().zip(function.parameters()).all(matches)
        {
            return Err(Refusal::unsupported("a call that does not match its function's type"));
        }
        let callee = head.body();
        let arguments =
            instruction.arguments().zip(&callee.declared.parameters).map(|(argument, &ty)| self.argument(argument, ty));
        let arguments: SmallVec<[Val; 8]> = arguments.collect::<Result<_>>()?;
        let exit = callee.takes_exit.then(|| self.exit_flag());
        let result = callee.call(&mut self.build, &arguments, exit);
        exit.into_iter().for_each(|exit| self.leave_if_ended(exit));
        if function.global().is_declaration() { self.admit(instruction.value(), result) } else { Ok(result) }
    }

    /// Translates the arguments. A signature gives each pointer its pointee, and each null handle its type.
    pub(super) fn prepare(&mut self, instruction: Instruction<'m>, signature: Option<&Signature>) -> Result<Call> {
        let mut arguments = SmallVec::new();
        for (index, source) in instruction.arguments().take_while(|source| source.as_metadata().is_none()).enumerate() {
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

/// What a struct of one member holds, or any other type itself.
fn unwrapped(mut ty: Type<'_>) -> Type<'_> {
    while let (Some(only), None) = (ty.field(0), ty.field(1)) {
        ty = only;
    }
    ty
}
