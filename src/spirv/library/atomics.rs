//! Atomics, fences and barriers.

use rspirv::spirv::{MemorySemantics, Op, Scope, StorageClass};

use super::{Call, mismatch};
use crate::builtins::{Atomic, Class};
use crate::spirv::Result;
use crate::spirv::build::types::Kind;
use crate::spirv::build::{Builder, Val};

/// By the value of OpenCL C's `memory_scope`.
const SCOPES: [Scope; 5] = [Scope::Invocation, Scope::Workgroup, Scope::Device, Scope::CrossDevice, Scope::Subgroup];

/// By the value of `memory_order`. The second is C's `consume`.
const ORDERS: [MemorySemantics; 6] = [
    MemorySemantics::RELAXED,
    MemorySemantics::ACQUIRE,
    MemorySemantics::ACQUIRE,
    MemorySemantics::RELEASE,
    MemorySemantics::ACQUIRE_RELEASE,
    MemorySemantics::SEQUENTIALLY_CONSISTENT,
];

/// By the bit of `cl_mem_fence_flags`.
const FENCED: [MemorySemantics; 3] =
    [MemorySemantics::WORKGROUP_MEMORY, MemorySemantics::CROSS_WORKGROUP_MEMORY, MemorySemantics::IMAGE_MEMORY];

pub const SHARED_MEMORY: MemorySemantics =
    MemorySemantics::WORKGROUP_MEMORY.union(MemorySemantics::CROSS_WORKGROUP_MEMORY);

/// An order, together with the memory that it orders.
pub fn semantics(order: MemorySemantics, memory: MemorySemantics) -> u32 {
    if order.is_empty() { 0 } else { (order | memory).bits() }
}

/// `table[index]`, where the index may be known only at run time.
fn look_up(build: &mut Builder<'_, '_>, index: Val, table: &[u32]) -> Val {
    let last = table.len() - 1;
    if let Some(index) = build.known(index) {
        return build.word(table[usize::try_from(index).unwrap_or(last).min(last)]);
    }
    let fallback = build.word(table[last]);
    table[..last].iter().zip(0..).fold(fallback, |otherwise, (&entry, position)| {
        let (is_it, entry) = (build.compare_with(Op::IEqual, index, position), build.word(entry));
        build.select(is_it, entry, otherwise)
    })
}

fn scope(build: &mut Builder<'_, '_>, argument: Option<&Val>, default: Scope) -> Val {
    match argument {
        Some(&scope) => look_up(build, scope, &SCOPES.map(|scope| scope as u32)),
        None => build.word(default as u32),
    }
}

fn order(
    build: &mut Builder<'_, '_>,
    argument: Option<&Val>,
    default: MemorySemantics,
    memory: MemorySemantics,
) -> Val {
    match argument {
        Some(&order) => look_up(build, order, &ORDERS.map(|order| semantics(order, memory))),
        None => build.word(semantics(default, memory)),
    }
}

/// The semantics of a fence with these flags.
fn fence_semantics(build: &mut Builder<'_, '_>, flags: Val, order: MemorySemantics) -> Val {
    let entry = |flags: usize| {
        let memory: MemorySemantics =
            (0..FENCED.len()).filter(|bit| flags >> bit & 1 == 1).map(|bit| FENCED[bit]).collect();
        (order | memory).bits()
    };
    look_up(build, flags, &std::array::from_fn::<_, { 1 << FENCED.len() }, _>(entry))
}

pub fn barrier(
    build: &mut Builder<'_, '_>,
    call: &Call,
    op: Op,
    execution: Scope,
    order: MemorySemantics,
) -> Result<()> {
    let [flags] = call.first()?;
    let semantics = fence_semantics(build, flags, order);
    let (memory, execution) = (scope(build, call.arguments.get(1), execution), build.word(execution as u32));
    super::direct(build, op, call.result, &[execution, memory, semantics]).map(drop)
}

pub fn fence_builtin(build: &mut Builder<'_, '_>, call: &Call, fixed: Option<MemorySemantics>) -> Result<()> {
    let [flags] = call.first()?;
    let mut semantics = fence_semantics(build, flags, fixed.unwrap_or(MemorySemantics::RELAXED));
    if fixed.is_none() {
        let order = order(build, Some(&call.first::<2>()?[1]), MemorySemantics::RELAXED, MemorySemantics::empty());
        semantics = match build.known(semantics).zip(build.known(order)) {
            Some((memory, order)) => build.int(semantics.ty, memory | order),
            None => build.binary(Op::BitwiseOr, semantics, order),
        };
    }
    let scope = scope(build, call.arguments.get(2), Scope::Workgroup);
    build.push(Op::MemoryBarrier, &[scope.id, semantics.id]);
    Ok(())
}

pub fn fence_of_pointer(build: &mut Builder<'_, '_>, call: &Call) -> Result<Val> {
    let [pointer] = call.first()?;
    let pointer = build.as_bytes(pointer)?;
    let semantics = build.emit(Op::GenericPtrMemSemantics, call.result, &[pointer.id]);
    Ok(build.binary_with(Op::ShiftRightLogical, semantics, FENCED[0].bits().ilog2()))
}

fn memory_of(build: &Builder<'_, '_>, pointer: Val) -> MemorySemantics {
    match build.types.storage_class(pointer.ty) {
        Some(StorageClass::Workgroup) => MemorySemantics::WORKGROUP_MEMORY,
        Some(StorageClass::CrossWorkgroup) => MemorySemantics::CROSS_WORKGROUP_MEMORY,
        _ => SHARED_MEMORY,
    }
}

pub fn atomic_builtin(
    build: &mut Builder<'_, '_>,
    call: &Call,
    atomic: Atomic,
    is_c11: bool,
    class: Class,
) -> Result<Option<Val>> {
    let [pointer] = call.first()?;
    let Kind::Pointer(_, ty) = build.types.kind(pointer.ty) else { return Err(mismatch()) };
    let (op, value_count) = match atomic {
        Atomic::Init => {
            build.push(Op::Store, &call.first::<2>()?.map(|argument| argument.id));
            return Ok(None);
        }
        Atomic::Subtract if class == Class::Float => (Op::AtomicFAddEXT, 1),
        Atomic::Subtract => (Op::AtomicISub, 1),
        Atomic::CompareAndSwap | Atomic::CompareExchange => (Op::AtomicCompareExchange, 2),
        Atomic::Plain(op) => match op.pick(class) {
            op @ (Op::AtomicLoad
            | Op::AtomicIIncrement
            | Op::AtomicIDecrement
            | Op::AtomicFlagTestAndSet
            | Op::AtomicFlagClear) => (op, 0),
            op => (op, 1),
        },
    };
    let (values, rest) = call.arguments[1..].split_at_checked(value_count).ok_or_else(mismatch)?;
    let default = if is_c11 { MemorySemantics::SEQUENTIALLY_CONSISTENT } else { MemorySemantics::RELAXED };
    let order_count = if op == Op::AtomicCompareExchange { 2 } else { 1 };
    let mut operands = vec![scope(build, rest.get(order_count), Scope::Device)];
    for index in 0..order_count {
        operands.push(order(build, rest.get(index), default, memory_of(build, pointer)));
    }
    match (atomic, values) {
        (Atomic::CompareExchange, &[expected, desired]) => {
            let bits = build.types.int(build.types.bits(ty));
            let (expected, desired) = (build.point_to(expected, bits)?, build.reinterpret(desired, bits));
            let comparator = build.emit(Op::Load, bits, &[expected.id]);
            operands.extend([desired, comparator]);
            let found = super::updates::access(build, op, bits, pointer, &operands)?.ok_or_else(mismatch)?;
            // On success this stores the value that is there already.
            build.push(Op::Store, &[expected.id, found.id]);
            let matched = build.compare(Op::IEqual, found, comparator);
            return Ok(Some(super::truth_as(build, matched, call.result)));
        }
        (Atomic::Subtract, &[value]) if class == Class::Float => {
            operands.push(build.emit(Op::FNegate, ty, &[value.id]))
        }
        // SPIR-V puts the new value before the comparator.
        _ => operands.extend(values.iter().rev()),
    }
    super::updates::access(build, op, ty, pointer, &operands)
}
