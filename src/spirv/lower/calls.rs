//! Calls: of functions, of LLVM's intrinsics and of built-ins.

use rspirv::spirv::{MemorySemantics, Op};
use smallvec::SmallVec;

use super::Lowering;
use crate::builtins;
use crate::builtins::{Builtin, Handle, Signature};
use crate::llvm::{Function, Instruction, Place, Type, ValueKind};
use crate::spirv::build::Val;
use crate::spirv::build::memory::Access;
use crate::spirv::build::types::Kind;
use crate::spirv::library::enqueue::Launched;
use crate::spirv::library::{Call, mismatch};
use crate::spirv::{Refusal, Result, library};
use crate::survey::Callee;

impl<'m> Lowering<'m, '_, '_> {
    pub(super) fn call(&mut self, instruction: Instruction<'m>) -> Result<Option<Val>> {
        let Some(function) = instruction.callee() else {
            return match instruction.assembly() {
                Some(assembly) => self.call_assembly(instruction, &assembly).map(Some),
                None => self.call_pointer(instruction).map(Some),
            };
        };
        match self.survey.callees.get(function) {
            Callee::Function => self.call_function(instruction, function).map(Some),
            Callee::Builtin(Builtin::Block { op, kernel }, _) => self.about_block(instruction, *op, *kernel).map(Some),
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
        // Only its name says what an access chain leads into.
        if signature.name == "__spirv_AccessChain"
            && let Some((element, numbers)) = builtins::matrix_named(function.name())
            && let (Some(element), Some(pointer)) =
                (library::stated_type(&mut self.build, element), call.arguments.first_mut())
        {
            let matrix = self.build.types.get(Kind::Matrix(element, numbers));
            *pointer = self.build.point_to(*pointer, matrix)?;
        }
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
        let before = self.build.writer.bound();
        let result = library::call_builtin(&mut self.build, &call, builtin, signature)?;
        if let (Builtin::Library { .. }, Some(result)) = (builtin, result.filter(|result| result.id >= before)) {
            self.decorate_loosely(instruction, result);
            self.decorate_max_error(instruction, result)?;
        }
        let result = result.map(|result| self.build.clean(result)).transpose()?;
        let Some(slot) = slot else { return Ok(result) };
        self.build.store(slot, result.ok_or_else(mismatch)?, Access::aligned(1)).map(|()| None)
    }

    /// A call about a block, whose kernel is the argument at `place`. What the block has captured follows that.
    fn about_block(&mut self, call: Instruction<'m>, op: Op, place: usize) -> Result<Val> {
        let (module, sources): (_, Vec<_>) = (self.symbols.module, call.arguments().collect());
        let Some(&[kernel, literal]) = sources.get(place..place + 2) else { return Err(mismatch()) };
        let object = module.strip_offsets(literal).0;
        let (ValueKind::Function(kernel), Some((ty, alignment))) = (
            module.strip_offsets(kernel).0.kind(),
            match object.kind() {
                ValueKind::Variable(global) => Some((global.value_type(), global.alignment())),
                ValueKind::Instruction(slot) if object.is_alloca() => slot.element_type().zip(slot.alignment()),
                _ => None,
            },
        ) else {
            return Err(Refusal::unsupported("a block that is not known where it is enqueued"));
        };
        let Call { arguments, result, .. } = self.prepare(call, None)?;
        let block = Launched {
            kernel: self.declared(kernel)?.outer.declared.id,
            literal: arguments[place + 1],
            size: module.stride_of(ty).try_into().map_err(|_| mismatch())?,
            alignment: alignment.max(module.alignment_of(ty)),
        };
        library::enqueue::about_block(
            &mut self.build,
            (op, result),
            &arguments[..place],
            &block,
            &arguments[place + 2..],
        )
    }

    fn call_function(&mut self, instruction: Instruction<'m>, function: Function<'m>) -> Result<Val> {
        if !instruction.calls_as_declared(function) {
            return self.call_pointer(instruction);
        }
        let head = self.declared(function)?;
        let callee = head.body();
        let arguments = self.arguments(instruction, callee)?;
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
                _ if parameter.handle == Some(Handle::Sampler) && source.integer().is_some() => {
                    self.operand(source).and_then(|bits| library::images::sampler(&mut self.build, bits))?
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
