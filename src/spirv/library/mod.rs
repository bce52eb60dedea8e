//! What built-in functions and intrinsics compute, as instructions on values. It knows no LLVM.

pub mod atomics;
mod bfloats;
pub mod bits;
pub mod conversions;
pub mod enqueue;
pub mod floats;
mod friendly;
mod groups;
pub mod images;
pub mod masked;
pub mod matrices;
mod numbers;
pub mod rounding;
pub mod updates;
pub mod vectors;

use rspirv::grammar::INSTRUCTION_TABLE;
use rspirv::spirv::{Capability, MemorySemantics, Op, Scope};
use smallvec::SmallVec;

use super::{Refusal, Result};
use crate::builtins::{Builtin, Class, Parameter, Signature};
use crate::grammar::{has_result, inputs};
use crate::spirv::build::arithmetic::ids;
use crate::spirv::build::types::{Float, Kind, Ty};
use crate::spirv::build::{Builder, Val};

/// A call of an intrinsic or a built-in.
pub struct Call {
    pub arguments: SmallVec<[Val; 4]>,
    pub result: Ty,
    /// Whether all its arguments are constants.
    pub is_constant: bool,
}

impl Call {
    /// The first `N` arguments.
    pub fn first<const N: usize>(&self) -> Result<[Val; N]> {
        self.arguments.first_chunk().copied().ok_or_else(mismatch)
    }
}

pub fn mismatch() -> Refusal {
    Refusal::unsupported("a built-in function with arguments that its specification does not give it")
}

pub fn stated_type(build: &mut Builder<'_, '_>, parameter: Parameter) -> Option<Ty> {
    let scalar = match (parameter.class, parameter.bits) {
        (Class::Other, _) => return parameter.handle.map(|handle| build.handle_type(handle)),
        (Class::Float, 16) => Kind::Float(Float::Half),
        (Class::Float, 32) => Kind::Float(Float::Single),
        (Class::Float, _) => Kind::Float(Float::Double),
        (_, bits) => Kind::Int(bits),
    };
    let scalar = build.types.get(scalar);
    Some(if parameter.lanes > 1 { build.types.get(Kind::Vector(scalar, parameter.lanes)) } else { scalar })
}

pub fn call_builtin(
    build: &mut Builder<'_, '_>,
    call: &Call,
    builtin: Builtin,
    signature: &Signature,
) -> Result<Option<Val>> {
    if let (Kind::Matrix(element, _), "__spirv_CompositeConstruct") = (build.types.kind(call.result), &*signature.name)
    {
        return matrices::fill(build, call, element).map(Some);
    }
    let mut types = call.arguments.iter().map(|argument| argument.ty).chain([call.result]);
    if types.any(|ty| build.types.float(ty) == Some(Float::BFloat)) {
        return bfloats::call(build, call, builtin, signature);
    }
    let class = signature.parameter(0).class;
    let result = match builtin {
        Builtin::WorkItem { variable, beyond } => numbers::work_item(build, call, variable, beyond)?,
        Builtin::Library { op, literal } => numbers::call_library(build, call, op, literal)?,
        Builtin::Direct(op) => return direct(build, op.pick(class), call.result, &call.arguments),
        Builtin::Scoped(op, scope) => {
            let operands = [&[build.word(scope as u32)], &call.arguments[..]].concat();
            return direct(build, op, call.result, &operands);
        }
        Builtin::MediaBlock(op) => {
            let (&image, others) = call.arguments.split_last().ok_or_else(mismatch)?;
            return direct(build, op, call.result, &[&[image], others].concat());
        }
        Builtin::Range(dimensions) => enqueue::range(build, call, dimensions)?,
        Builtin::Block { .. } => return Err(mismatch()),
        Builtin::Draft(draft) => return friendly::draft(build, call, draft, signature),
        Builtin::SplitBarrier(op, order) => {
            return atomics::barrier(build, call, op, Scope::Workgroup, order).map(|()| None);
        }
        Builtin::Relational(op) => numbers::relational(build, call, op)?,
        Builtin::SignTest(op) => numbers::sign_test(build, call, op)?,
        Builtin::Convert { to, postfix } => numbers::convert(build, call, class, to, postfix)?,
        Builtin::Dot => numbers::dot(build, call)?,
        Builtin::IntegerDot { classes, accumulates } => numbers::integer_dot(build, call, classes, accumulates)?,
        Builtin::Atomic { atomic, is_c11 } => return atomics::atomic_builtin(build, call, atomic, is_c11, class),
        Builtin::Barrier(scope) => {
            return atomics::barrier(build, call, Op::ControlBarrier, scope, MemorySemantics::SEQUENTIALLY_CONSISTENT)
                .map(|()| None);
        }
        Builtin::Fence(ordering) => return atomics::fence_builtin(build, call, ordering).map(|()| None),
        Builtin::Group(group) => groups::group(build, call, group, class)?,
        Builtin::AsyncCopy => groups::async_copy(build, call)?,
        Builtin::WaitForEvents => return groups::wait_for_events(build, call).map(|()| None),
        Builtin::ReadImage(class) => images::read_image(build, call, class)?,
        Builtin::WriteImage(class) => return images::write_image(build, call, class).map(|()| None),
        Builtin::ImageQuery(query) => images::query_image(build, call, query)?,
        Builtin::Sampler => images::sampler(build, call.first::<1>()?[0])?,
        Builtin::ToAddressSpace => numbers::cast_generic(build, call)?,
        Builtin::GetFence => atomics::fence_of_pointer(build, call)?,
        Builtin::Instruction { grammar, postfix } => {
            return friendly::friendly(build, call, grammar, postfix, signature);
        }
        Builtin::Refused(feature) => return Err(Refusal::unsupported(feature)),
    };
    Ok(Some(result))
}

/// Adds an instruction with the capability that the grammar asks for.
pub fn core(build: &mut Builder<'_, '_>, op: Op, ty: Ty, operands: &[u32]) -> Result<Val> {
    build.writer.require_any(INSTRUCTION_TABLE.get(op).capabilities)?;
    Ok(build.emit(op, ty, operands))
}

/// An instruction whose operands are all ids, with or without a result.
fn direct(build: &mut Builder<'_, '_>, op: Op, ty: Ty, operands: &[Val]) -> Result<Option<Val>> {
    let grammar = INSTRUCTION_TABLE.get(op);
    if operands.len() != inputs(grammar).len() {
        return Err(mismatch());
    }
    if matches!(grammar.capabilities, [Capability::Pipes | Capability::DeviceEnqueue]) {
        // The object comes first, or after a scope. What takes none makes one.
        let scopes = usize::from(grammar.opname.starts_with("Group"));
        enqueue::check_object(build, operands.get(scopes).map_or(ty, |object| object.ty))?;
    }
    if has_result(grammar) {
        return core(build, op, ty, &ids(operands)).map(Some);
    }
    build.writer.require_any(grammar.capabilities)?;
    build.push(op, &ids(operands));
    Ok(None)
}

/// A bool as the integer type `ty`: 1 for a scalar and -1 in a vector, as OpenCL C has it.
pub fn truth_as(build: &mut Builder<'_, '_>, truth: Val, ty: Ty) -> Val {
    build.resize(truth, ty, build.types.lanes(ty).is_some())
}

pub fn as_truth(build: &mut Builder<'_, '_>, value: Val) -> Val {
    if build.types.bits(value.ty) == 1 { value } else { build.compare_with(Op::INotEqual, value, 0) }
}
