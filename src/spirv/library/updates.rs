//! Atomic accesses: SPIR-V's own instruction where the consumer has one, and otherwise a loop of compare-exchange.

use rspirv::spirv::{Capability, MemorySemantics, Op, OpenclStd100Op as Std};
use smallvec::SmallVec;

use super::mismatch;
use crate::builtins::{Change, Extreme};
use crate::expr::mask;
use crate::spirv::build::arithmetic::{Ids, ids};
use crate::spirv::build::functions::Job;
use crate::spirv::build::types::{Float, Kind, Ty};
use crate::spirv::build::{Builder, Val};
use crate::spirv::{Refusal, Result};

const ORDER_BITS: u32 = 0x1F;

/// An atomic instruction on a value of the type `ty`. `operands` are those after the pointer.
pub fn access(build: &mut Builder<'_, '_>, op: Op, ty: Ty, pointer: Val, operands: &[Val]) -> Result<Option<Val>> {
    let mut operands: SmallVec<[Val; 5]> = operands.into();
    if let (Op::AtomicCompareExchange, [_, success, failure, ..]) = (op, &mut operands[..]) {
        (*success, *failure) = consistent(build, *success, *failure);
    }
    if !has_instruction(build, op, ty) {
        return change(build, Change::Instruction(op), ty, pointer, &operands);
    }
    let pointer = build.point_to(pointer, ty)?;
    let words: Ids = [pointer].iter().chain(&operands).map(|operand| operand.id).collect();
    Ok(match op {
        Op::AtomicStore | Op::AtomicFlagClear => {
            build.push(op, &words);
            None
        }
        Op::AtomicFlagTestAndSet => {
            let truth = build.types.int(1);
            Some(build.emit(op, truth, &words))
        }
        _ => Some(build.emit(op, ty, &words)),
    })
}

/// SPIR-V wants a compare-exchange to order no less on success than on failure, and to release only on success.
fn consistent(build: &mut Builder<'_, '_>, success: Val, failure: Val) -> (Val, Val) {
    let known =
        |value| build.known(value).and_then(|bits| u32::try_from(bits).ok()).map(MemorySemantics::from_bits_retain);
    let Some((success, failure)) = known(success).zip(known(failure)) else { return (success, failure) };
    let (acquire, release, both) =
        (MemorySemantics::ACQUIRE, MemorySemantics::RELEASE, MemorySemantics::ACQUIRE_RELEASE);
    let failure = if failure.contains(both) { (failure - both) | acquire } else { failure - release };
    let either = success | failure;
    let memory = either - MemorySemantics::from_bits_retain(ORDER_BITS);
    let order = match () {
        () if either.contains(MemorySemantics::SEQUENTIALLY_CONSISTENT) => MemorySemantics::SEQUENTIALLY_CONSISTENT,
        () if either.contains(both) || either.contains(acquire | release) => both,
        () => either - memory,
    };
    (build.word((order | memory).bits()), build.word(failure.bits()))
}

/// Whether the consumer has this instruction for this type. If so, the module declares what that takes.
fn has_instruction(build: &mut Builder<'_, '_>, op: Op, ty: Ty) -> bool {
    use Capability::*;
    let by_float = |half, single, double| match build.types.kind(ty) {
        Kind::Float(Float::Half) => Some(half),
        Kind::Float(Float::Single) => Some(single),
        Kind::Float(Float::Double) => Some(double),
        _ => None,
    };
    let capability = match (op, build.types.kind(ty)) {
        (Op::AtomicFAddEXT, _) => by_float(AtomicFloat16AddEXT, AtomicFloat32AddEXT, AtomicFloat64AddEXT),
        (Op::AtomicFMinEXT | Op::AtomicFMaxEXT, _) => {
            by_float(AtomicFloat16MinMaxEXT, AtomicFloat32MinMaxEXT, AtomicFloat64MinMaxEXT)
        }
        (_, Kind::Int(64)) => Some(Int64Atomics),
        (_, Kind::Int(32) | Kind::Float(Float::Single | Float::Double)) => Some(Kernel),
        _ => None,
    };
    capability.is_some_and(|capability| build.writer.try_need(capability))
}

/// Makes a change with a loop, on the aligned word that holds the value. `operands` are as for [`access`].
pub fn change(
    build: &mut Builder<'_, '_>,
    change: Change,
    ty: Ty,
    pointer: Val,
    operands: &[Val],
) -> Result<Option<Val>> {
    let bits = build.types.bits(ty) * build.types.lanes(ty).unwrap_or(1);
    let (&[scope, semantics], rest) = operands.split_first_chunk().ok_or_else(mismatch)?;
    if !matches!(bits, 8 | 16 | 32 | 64) {
        return Err(Refusal::unsupported("an atomic operation on this type"));
    }
    let (word, field) = (build.types.int(bits.max(32)), build.types.int(bits));
    if bits == 64 {
        build.writer.require(Capability::Int64Atomics)?;
    }
    let (pointer, shift) = locate(build, pointer, word, bits)?;
    let read = |build: &mut Builder<'_, '_>, whole, shift| {
        let lowered = build.binary(Op::ShiftRightLogical, whole, shift);
        let lowered = build.resize(lowered, field, false);
        build.reinterpret(lowered, ty)
    };
    if change == Change::Instruction(Op::AtomicLoad) {
        let whole = build.emit(Op::AtomicLoad, word, &ids(&[pointer, scope, semantics]));
        return Ok(Some(read(build, whole, shift)));
    }
    let [value, comparator] = match *rest {
        [] => [build.int(ty, 1); 2],
        [value] => [value; 2],
        [.., value, comparator] => [value, comparator],
    };
    let fixed = [scope, semantics].map(|operand| build.known(operand));
    let arguments = [pointer, shift, scope, semantics, value, comparator];
    let old = build.call_helper(Job::Atomic(change, fixed), ty, arguments, |build, parameters| {
        let [pointer, shift, _, _, value, comparator] = parameters;
        // Drivers do best with constants here.
        let [scope, semantics] =
            [0, 1].map(|index| if fixed[index].is_some() { arguments } else { parameters }[2 + index]);
        let (relaxed, ones) = (build.word(0), build.int(word, mask(bits)));
        let own_bits = build.binary(Op::ShiftLeftLogical, ones, shift);
        let (other_bits, first) =
            (build.not(own_bits), build.emit(Op::AtomicLoad, word, &ids(&[pointer, scope, relaxed])));
        let [last] = build.repeat([first], |build, [expected]| {
            let old = read(build, expected, shift);
            let new = changed(build, change, old, value, comparator);
            let new = build.reinterpret(new, field);
            let new = build.resize(new, word, false);
            let (new, others) =
                (build.binary(Op::ShiftLeftLogical, new, shift), build.binary(Op::BitwiseAnd, expected, other_bits));
            let whole = build.binary(Op::BitwiseOr, new, others);
            let found = build.emit(
                Op::AtomicCompareExchange,
                word,
                &ids(&[pointer, scope, semantics, relaxed, whole, expected]),
            );
            ([found], build.compare(Op::INotEqual, found, expected))
        });
        Some(read(build, last, shift))
    });
    Ok((change != Change::Instruction(Op::AtomicStore)).then_some(old))
}

/// The address of the word that holds a value of so many bits, and the bit of the word that the value starts at.
fn locate(build: &mut Builder<'_, '_>, pointer: Val, word: Ty, bits: u32) -> Result<(Val, Val)> {
    if bits >= 32 {
        return Ok((build.point_to(pointer, word)?, build.int(word, 0)));
    }
    let (bytes, address) = (build.as_bytes(pointer)?, build.address_of(pointer));
    let offset = build.binary_with(Op::BitwiseAnd, address, 3);
    let (back, offset) = (build.negate(offset), build.resize(offset, word, false));
    let start = build.emit(Op::PtrAccessChain, bytes.ty, &[bytes.id, back.id]);
    Ok((build.point_to(start, word)?, build.binary_with(Op::IMul, offset, 8)))
}

/// What the memory holds afterwards.
fn changed(build: &mut Builder<'_, '_>, change: Change, old: Val, value: Val, comparator: Val) -> Val {
    use super::bits::{choose, saturating};
    match change {
        Change::Instruction(op) => match op {
            Op::AtomicIAdd | Op::AtomicIIncrement => build.binary(Op::IAdd, old, value),
            Op::AtomicISub | Op::AtomicIDecrement => build.binary(Op::ISub, old, value),
            Op::AtomicAnd => build.binary(Op::BitwiseAnd, old, value),
            Op::AtomicOr => build.binary(Op::BitwiseOr, old, value),
            Op::AtomicXor => build.binary(Op::BitwiseXor, old, value),
            Op::AtomicSMin => choose(build, Op::SLessThan, old, value),
            Op::AtomicSMax => choose(build, Op::SGreaterThan, old, value),
            Op::AtomicUMin => choose(build, Op::ULessThan, old, value),
            Op::AtomicUMax => choose(build, Op::UGreaterThan, old, value),
            Op::AtomicFAddEXT => build.binary(Op::FAdd, old, value),
            Op::AtomicFMinEXT => build.library(Std::fmin, old.ty, &[old, value]),
            Op::AtomicFMaxEXT => build.library(Std::fmax, old.ty, &[old, value]),
            Op::AtomicCompareExchange => {
                let [old_bits, comparator] = [old, comparator].map(|value| build.float_bits(value));
                let matches = build.compare(Op::IEqual, old_bits, comparator);
                build.select(matches, value, old)
            }
            _ => value,
        },
        Change::Nand => {
            let both = build.binary(Op::BitwiseAnd, old, value);
            build.not(both)
        }
        Change::IncrementWrapping => {
            let (wraps, zero) = (build.compare(Op::UGreaterThanEqual, old, value), build.int(old.ty, 0));
            let next = build.binary_with(Op::IAdd, old, 1);
            build.select(wraps, zero, next)
        }
        Change::DecrementWrapping => {
            // Before 0 comes the greatest number, so one comparison covers both ends.
            let previous = build.binary_with(Op::ISub, old, 1);
            choose(build, Op::ULessThan, previous, value)
        }
        Change::SubtractIfEnough => {
            let (is_enough, less) =
                (build.compare(Op::UGreaterThanEqual, old, value), build.binary(Op::ISub, old, value));
            build.select(is_enough, less, old)
        }
        Change::SubtractSaturating => saturating(build, Op::ISub, false, old, value),
        Change::Maximum | Change::Minimum => {
            super::floats::extreme(build, Extreme { is_greater: change == Change::Maximum, nan_wins: true }, old, value)
        }
    }
}
