//! Calls in SPIR-V friendly IR. The grammar says what each argument is, so most instructions need no code here.

use rspirv::grammar::{Instruction as Grammar, OperandKind};
use rspirv::spirv::{Decoration, GroupOperation, ImageOperands, Op};

use super::{Call, mismatch};
use crate::builtins::{Postfix, Signature};
use crate::grammar::{Draft, has_result, inputs};
use crate::spirv::Result;
use crate::spirv::build::arithmetic::{Ids, ids};
use crate::spirv::build::types::{Form, Kind};
use crate::spirv::build::{Builder, Val};
use crate::spirv::writer::literal;

pub fn friendly(
    build: &mut Builder<'_, '_>,
    call: &Call,
    grammar: &Grammar<'_>,
    postfix: Postfix,
    signature: &Signature,
) -> Result<Option<Val>> {
    let op = grammar.opcode;
    let (mut arguments, mut ty) = (call.arguments.clone(), call.result);
    match op {
        Op::SpecConstant => return specialization_constant(build, call).map(Some),
        Op::SpecConstantComposite => return specialization_composite(build, call).map(Some),
        Op::GroupWaitEvents => return super::groups::wait(build, call.first()?).map(|()| None),
        Op::GenericCastToPtrExplicit => return super::numbers::cast_generic(build, call).map(Some),
        _ if grammar.opname.starts_with("Atomic") => return friendly_atomic(build, call, op),
        // SYCL has no vectors of bool, and passes bytes.
        Op::Any | Op::All | Op::Select => arguments[0] = super::as_truth(build, call.first::<1>()?[0]),
        _ if (Op::IsNan..=Op::FUnordGreaterThanEqual).contains(&op) => ty = build.types.int_like(ty, 1),
        Op::Load => arguments[0] = build.point_to(call.first::<1>()?[0], ty)?,
        Op::Store => arguments[0] = call.first().and_then(|[pointer, value]| build.point_to(pointer, value.ty))?,
        // Older bitcode declares the result as a pointer.
        Op::SampledImage => {
            let ty = build.types.get(Kind::SampledImage(call.first::<1>()?[0].ty));
            return Ok(Some(build.emit(op, ty, &ids(&call.first::<2>()?))));
        }
        Op::AccessChain => return super::matrices::element(build, call).map(Some),
        Op::CooperativeMatrixLengthKHR => return super::matrices::length(build, call).map(Some),
        Op::CooperativeMatrixMulAddKHR => super::matrices::require_for_product(build, call)?,
        Op::CooperativeMatrixLoadKHR | Op::CooperativeMatrixStoreKHR => {
            arguments[0] = to_numbers(build, call, signature)?
        }
        Op::SubgroupBlockReadINTEL => arguments[0] = build.point_to(call.first::<1>()?[0], build.types.scalar(ty))?,
        Op::SubgroupBlockWriteINTEL => {
            arguments[0] =
                call.first().and_then(|[pointer, data]| build.point_to(pointer, build.types.scalar(data.ty)))?
        }
        _ if (Op::SDot..=Op::SUDotAccSat).contains(&op) => {
            super::numbers::require_for_dot(build, call.first::<1>()?[0])?
        }
        Op::GroupAsyncCopy => arguments[2] = coerce_pointee(build, call.first::<3>()?[2], call.arguments[1])?,
        _ => {}
    }
    let mut operands = operands_by_grammar(build, grammar, &arguments)?;
    if let Some(position) = inputs(grammar).iter().position(|operand| operand.kind == OperandKind::ImageOperands) {
        let class = if op == Op::ImageWrite { signature.parameter(2).class } else { postfix.result };
        match (super::images::texel_sign(build, class)?, operands.get_mut(position)) {
            (ImageOperands::NONE, _) => {}
            (sign, Some(mask)) => *mask |= sign.bits(),
            (sign, None) => operands.push(sign.bits()),
        }
    }
    let has_operation = grammar.operands.iter().any(|operand| operand.kind == OperandKind::GroupOperation);
    let operation =
        operands.get(1).filter(|_| has_operation).and_then(|&operation| GroupOperation::from_u32(operation));
    super::groups::require_for_group(build, op, operation, arguments.last())?;
    build.writer.require_any(grammar.capabilities)?;

    if !has_result(grammar) {
        build.push(op, &operands);
        return Ok(None);
    }
    let result = if op == Op::ImageSampleExplicitLod {
        super::images::sample(build, ty, &operands)
    } else {
        build.emit(op, ty, &operands)
    };
    super::numbers::decorate_conversion(build, op, result, postfix);
    Ok(Some(if ty == call.result { result } else { super::truth_as(build, result, call.result) }))
}

/// The address of a matrix in memory. Its stride counts what the address points to, so that is never just bytes.
fn to_numbers(build: &mut Builder<'_, '_>, call: &Call, signature: &Signature) -> Result<Val> {
    let [pointer] = call.first()?;
    let mut types = [call.result].into_iter().chain(call.arguments.iter().map(|argument| argument.ty));
    match types.find_map(|ty| if let Kind::Matrix(element, _) = build.types.kind(ty) { Some(element) } else { None }) {
        Some(element) if signature.parameter(0).bits == 0 && build.types.pointee(pointer.ty).is_some() => {
            build.point_to(pointer, element)
        }
        _ => Ok(pointer),
    }
}

pub fn draft(build: &mut Builder<'_, '_>, call: &Call, draft: &Draft, signature: &Signature) -> Result<Option<Val>> {
    build.writer.require(draft.feature)?;
    let operand = |(index, &argument): (usize, &Val)| match index {
        0 if draft.name.contains("Load") || draft.name.contains("Store") => {
            to_numbers(build, call, signature).map(|to| to.id)
        }
        _ if draft.literals.contains(&index) => build.literal(argument),
        _ => Ok(argument.id),
    };
    let operands: Ids = call.arguments.iter().enumerate().map(operand).collect::<Result<_>>()?;
    let result = (build.types.kind(call.result) != Kind::Void).then(|| Val { id: build.writer.id(), ty: call.result });
    let head: Ids = result.into_iter().flat_map(|result| [build.value_type_id(result.ty), result.id]).collect();
    build.sink.code.push_numbered(draft.opcode, &head, &operands);
    Ok(result)
}

fn coerce_pointee(build: &mut Builder<'_, '_>, pointer: Val, model: Val) -> Result<Val> {
    let pointee = build.types.pointee(model.ty).ok_or_else(mismatch)?;
    build.point_to(pointer, pointee)
}

/// Each argument as an id or as a literal, whichever the grammar has in its place.
fn operands_by_grammar(build: &mut Builder<'_, '_>, grammar: &Grammar<'_>, arguments: &[Val]) -> Result<Ids> {
    use OperandKind::{IdMemorySemantics, IdRef, IdScope};
    use rspirv::grammar::OperandQuantifier::{One, ZeroOrMore};
    let expected = inputs(grammar);
    // After the last operand come its repeats, or the parameters of a mask.
    let surplus = expected.last().and_then(|last| match last.kind {
        OperandKind::ImageOperands => Some(IdRef),
        kind => (last.quantifier == ZeroOrMore || kind == OperandKind::MemoryAccess).then_some(kind),
    });
    if arguments.len() < expected.iter().filter(|operand| operand.quantifier == One).count() {
        return Err(mismatch());
    }
    let operand = |(index, &argument): (usize, &Val)| match expected.get(index).map(|operand| operand.kind).or(surplus)
    {
        Some(IdRef | IdScope | IdMemorySemantics) => Ok(argument.id),
        Some(_) => build.literal(argument),
        None => Err(mismatch()),
    };
    arguments.iter().enumerate().map(operand).collect()
}

fn friendly_atomic(build: &mut Builder<'_, '_>, call: &Call, op: Op) -> Result<Option<Val>> {
    let [pointer, ref operands @ ..] = call.arguments[..] else { return Err(mismatch()) };
    let ty = match op {
        Op::AtomicStore => operands.last().ok_or_else(mismatch)?.ty,
        Op::AtomicFlagTestAndSet | Op::AtomicFlagClear => build.types.int(32),
        _ => call.result,
    };
    let op = if op == Op::AtomicCompareExchangeWeak { Op::AtomicCompareExchange } else { op };
    super::updates::access(build, op, ty, pointer, operands)
}

fn specialization_constant(build: &mut Builder<'_, '_>, call: &Call) -> Result<Val> {
    let [number, default] = call.first()?;
    let (number, value) = (build.literal(number)?, build.known(default).ok_or_else(mismatch)?);
    let (type_id, id) = (build.value_type_id(call.result), build.writer.id());
    let words = literal(value);
    let (op, words) = match (build.types.form(call.result), build.types.bits(call.result)) {
        (Form::Bool, _) => (if value == 0 { Op::SpecConstantFalse } else { Op::SpecConstantTrue }, &words[..0]),
        (_, ..=32) => (Op::SpecConstant, &words[..1]),
        _ => (Op::SpecConstant, &words[..]),
    };
    build.writer.globals.push_parts(op, &[type_id, id], words);
    build.writer.decorate(id, Decoration::SpecId, &[number]);
    build.pool.specialized.insert(id);
    Ok(Val { id, ty: call.result })
}

fn specialization_composite(build: &mut Builder<'_, '_>, call: &Call) -> Result<Val> {
    Ok(if call.is_constant {
        build.composite(call.result, &call.arguments)
    } else {
        build.compose(call.result, &call.arguments)
    })
}
