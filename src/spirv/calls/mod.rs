//! Calls: of functions, of LLVM's intrinsics and of built-ins.

mod atomics;
mod bit_intrinsics;
mod friendly;
mod groups;
mod images;
mod intrinsics;
mod numbers;

use std::rc::Rc;

use rspirv::grammar::INSTRUCTION_TABLE;
use rspirv::spirv::Op;
use smallvec::SmallVec;

use super::types::{Kind, Ty};
use super::{Generator, Refusal, Result, Val};
use crate::builtins::{self, Builtin, Class, Parameter, Signature};
use crate::llvm::{FloatKind, Function, Instruction, ValueKind};
use intrinsics::Intrinsic;

/// What the name of a declared function stands for.
pub enum Callee {
    Function,
    Intrinsic(Intrinsic),
    Builtin(Builtin, Signature),
}

/// A call of an intrinsic or a built-in.
struct Call<'m> {
    instruction: Instruction<'m>,
    arguments: SmallVec<[Val; 4]>,
    result: Ty,
}

impl Call<'_> {
    /// The first `N` arguments.
    fn first<const N: usize>(&self) -> Result<[Val; N]> {
        self.arguments.first_chunk().copied().ok_or_else(mismatch)
    }
}

fn mismatch() -> Refusal {
    Refusal::unsupported("a built-in function with arguments that its specification does not give it")
}

impl<'m> Generator<'m, '_> {
    pub(super) fn call(&mut self, instruction: Instruction<'m>) -> Result<Option<Val>> {
        let Some(function) = instruction.callee() else {
            let is_assembly = instruction.operands().last().is_some_and(|callee| callee.kind() == ValueKind::Other);
            return Err(Refusal::unsupported(if is_assembly { "inline assembly" } else { "function pointers" }));
        };
        match &*self.callee(function)? {
            Callee::Function => self.call_function(instruction, function).map(Some),
            Callee::Intrinsic(intrinsic) => self.call_intrinsic(instruction, *intrinsic),
            Callee::Builtin(builtin, signature) => {
                let call = self.prepare(instruction, Some(signature))?;
                self.call_builtin(&call, *builtin, signature)
            }
        }
    }

    fn callee(&mut self, function: Function<'m>) -> Result<Rc<Callee>> {
        if let Some(callee) = self.callees.get(&function) {
            return Ok(callee.clone());
        }
        let name = String::from_utf8_lossy(function.name());
        let callee = if !function.global().is_declaration() {
            Callee::Function
        } else if let Some(suffix) = name.strip_prefix("llvm.") {
            let is_allowed = self.writer.options.unknown_intrinsics.iter().any(|prefix| name.starts_with(prefix));
            let callee = intrinsics::lookup(suffix).map(Callee::Intrinsic).or(is_allowed.then_some(Callee::Function));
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
        Ok(self.callees.entry(function).or_insert(Rc::new(callee)).clone())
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
            self.uncontracted.extend(instruction.block().map(|block| block.function()));
        }
        Ok(self.emit(Op::FunctionCall, declared.result, &operands))
    }

    /// Translates the arguments. A signature gives each pointer its pointee, and each null handle its type.
    fn prepare(&mut self, instruction: Instruction<'m>, signature: Option<&Signature>) -> Result<Call<'m>> {
        let mut arguments = SmallVec::new();
        for (index, source) in instruction.arguments().enumerate() {
            let parameter = signature.map(|signature| signature.parameter(index)).unwrap_or_default();
            let argument = match (self.stated_type(parameter), parameter.is_pointer && source.ty().is_pointer()) {
                (Some(pointee), true) => self.operand(source).and_then(|pointer| self.point_to(pointer, pointee))?,
                (Some(handle), false) if parameter.handle.is_some() && source.ty().is_pointer() => {
                    self.operand_as(source, handle)?
                }
                _ => self.operand(source)?,
            };
            arguments.push(argument);
        }
        Ok(Call { instruction, arguments, result: self.type_of(instruction.value())? })
    }

    fn stated_type(&mut self, parameter: Parameter) -> Option<Ty> {
        let scalar = match (parameter.class, parameter.bits) {
            (Class::Other, _) => return parameter.handle.map(|handle| self.handle_type(handle)),
            (Class::Float, 16) => Kind::Float(FloatKind::Half),
            (Class::Float, 32) => Kind::Float(FloatKind::Single),
            (Class::Float, _) => Kind::Float(FloatKind::Double),
            (_, bits) => Kind::Int(bits),
        };
        let scalar = self.types.get(scalar);
        Some(if parameter.lanes > 1 { self.types.get(Kind::Vector(scalar, parameter.lanes)) } else { scalar })
    }

    fn call_builtin(&mut self, call: &Call<'m>, builtin: Builtin, signature: &Signature) -> Result<Option<Val>> {
        let class = signature.parameter(0).class;
        let result = match builtin {
            Builtin::WorkItem { variable, beyond } => self.work_item(call, variable, beyond)?,
            Builtin::Library { op, literal } => self.call_library(call, op, literal)?,
            Builtin::Direct(op) => self.core(op.pick(class), call.result, &super::arithmetic::ids(&call.arguments))?,
            Builtin::Relational(op) => self.relational(call, op)?,
            Builtin::SignTest(op) => self.sign_test(call, op)?,
            Builtin::Convert { to, postfix } => self.convert(call, class, to, postfix)?,
            Builtin::Dot => self.dot(call)?,
            Builtin::IntegerDot { classes, accumulates } => self.integer_dot(call, classes, accumulates)?,
            Builtin::Atomic { atomic, is_c11 } => return self.atomic_builtin(call, atomic, is_c11, class),
            Builtin::Barrier(scope) => return self.barrier(call, scope).map(|()| None),
            Builtin::Fence(ordering) => return self.fence_builtin(call, ordering).map(|()| None),
            Builtin::Group(group) => self.group(call, group, class)?,
            Builtin::AsyncCopy => self.async_copy(call)?,
            Builtin::WaitForEvents => return self.wait_for_events(call).map(|()| None),
            Builtin::ReadImage(class) => self.read_image(call, class)?,
            Builtin::WriteImage(class) => return self.write_image(call, class).map(|()| None),
            Builtin::ImageQuery(query) => self.query_image(call, query)?,
            Builtin::Sampler => self.sampler(call)?,
            Builtin::ToAddressSpace => self.cast_generic(call)?,
            Builtin::GetFence => self.fence_of_pointer(call)?,
            Builtin::Instruction { grammar, postfix } => return self.friendly(call, grammar, postfix, signature),
            Builtin::Refused(feature) => return Err(Refusal::unsupported(feature)),
        };
        Ok(Some(result))
    }

    /// Adds an instruction with the capability that the grammar asks for.
    fn core(&mut self, op: Op, ty: Ty, operands: &[u32]) -> Result<Val> {
        self.writer.require_any(INSTRUCTION_TABLE.get(op).capabilities)?;
        Ok(self.emit(op, ty, operands))
    }

    /// A bool as the integer type `ty`: 1 for a scalar and -1 in a vector, as OpenCL C has it.
    fn truth_as(&mut self, truth: Val, ty: Ty) -> Val {
        self.resize(truth, ty, self.types.lanes(ty).is_some())
    }

    fn as_truth(&mut self, value: Val) -> Val {
        if self.types.bits(value.ty) == 1 { value } else { self.compare_with(Op::INotEqual, value, 0) }
    }
}
