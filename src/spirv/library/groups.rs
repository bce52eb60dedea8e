//! Work-group and sub-group functions, and asynchronous copies.

use rspirv::spirv::{Capability, GroupOperation, Op, Scope};
use smallvec::smallvec;

use super::Call;
use crate::builtins::{Class, Group, Handle};
use crate::grammar;
use crate::spirv::Result;
use crate::spirv::build::arithmetic::{Ids, ids};
use crate::spirv::build::types::Kind;
use crate::spirv::build::{Builder, Val};

pub fn group(build: &mut Builder<'_, '_>, call: &Call, group: Group, class: Class) -> Result<Val> {
    let op = group.op.pick(class);
    let mut arguments = call.arguments.clone();
    if let Some(first) = arguments.first_mut().filter(|_| group.takes_predicate) {
        *first = super::as_truth(build, *first);
    }
    // A work-item's id in two or three dimensions is one vector.
    if let (Op::GroupBroadcast, &[value, first, _, ..]) = (op, &arguments[..]) {
        let ty = build.types.get(Kind::Vector(first.ty, if arguments.len() == 3 { 2 } else { 3 }));
        arguments = smallvec![value, build.compose(ty, &arguments[1..])];
    }
    let mut operands: Ids = smallvec![build.word(group.scope as u32).id];
    operands.extend(group.operation.map(|operation| operation as u32));
    operands.extend(ids(&arguments));
    let ty = if group.gives_predicate { build.types.int(1) } else { call.result };
    require_for_group(build, op, group.operation, arguments.last())?;
    let result = super::core(build, op, ty, &operands)?;
    Ok(if group.gives_predicate { super::truth_as(build, result, call.result) } else { result })
}

/// What a group instruction needs because of its operands. `last` is the last of them.
pub fn require_for_group(
    build: &mut Builder<'_, '_>,
    op: Op,
    operation: Option<GroupOperation>,
    last: Option<&Val>,
) -> Result<()> {
    if op == Op::GroupNonUniformBroadcast && last.is_some_and(|&id| build.known(id).is_none()) {
        build.writer.require(grammar::ANY_BROADCAST)?;
    }
    match operation {
        Some(GroupOperation::ClusteredReduce) => {
            last.map(|&size| build.literal(size)).transpose()?;
            build.writer.require(Capability::GroupNonUniformClustered)
        }
        Some(_) if (Op::GroupNonUniformIAdd as u32..=Op::GroupNonUniformLogicalXor as u32).contains(&(op as u32)) => {
            build.writer.require(Capability::GroupNonUniformArithmetic)
        }
        _ => Ok(()),
    }
}

pub fn async_copy(build: &mut Builder<'_, '_>, call: &Call) -> Result<Val> {
    let [target, source, count, stride, event] = match call.arguments[..] {
        [target, source, count, event] => [target, source, count, build.int(count.ty, 1), event],
        _ => call.first()?,
    };
    let scope = build.word(Scope::Workgroup as u32);
    Ok(build.emit(Op::GroupAsyncCopy, event.ty, &ids(&[scope, target, source, count, stride, event])))
}

pub fn wait_for_events(build: &mut Builder<'_, '_>, call: &Call) -> Result<()> {
    let [count, events] = call.first()?;
    let scope = build.word(Scope::Workgroup as u32);
    wait(build, [scope, count, events])
}

pub fn wait(build: &mut Builder<'_, '_>, [scope, count, events]: [Val; 3]) -> Result<()> {
    let event = build.handle_type(Handle::Event);
    let events = build.point_to(events, event)?;
    build.push(Op::GroupWaitEvents, &ids(&[scope, count, events]));
    Ok(())
}
