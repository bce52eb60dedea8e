//! Work-group and sub-group functions, and asynchronous copies.

use rspirv::spirv::{Capability, GroupOperation, Op, Scope};
use smallvec::smallvec;

use super::super::arithmetic::{Ids, ids};
use super::super::types::Kind;
use super::{Call, Generator, Result, Val};
use crate::Version;
use crate::builtins::{Class, Group, Handle};

impl<'m> Generator<'m, '_> {
    pub(super) fn group(&mut self, call: &Call<'m>, group: Group, class: Class) -> Result<Val> {
        let op = group.op.pick(class);
        let mut arguments = call.arguments.clone();
        if let Some(first) = arguments.first_mut().filter(|_| group.takes_predicate) {
            *first = self.as_truth(*first);
        }
        // A work-item's id in two or three dimensions is one vector.
        if let (Op::GroupBroadcast, &[value, first, _, ..]) = (op, &arguments[..]) {
            let ty = self.types.get(Kind::Vector(first.ty, if arguments.len() == 3 { 2 } else { 3 }));
            arguments = smallvec![value, self.compose(ty, &arguments[1..])];
        }
        let mut operands: Ids = smallvec![self.word(group.scope as u32).id];
        operands.extend(group.operation.map(|operation| operation as u32));
        operands.extend(ids(&arguments));
        let ty = if group.gives_predicate { self.types.int(1) } else { call.result };
        self.require_for_group(op, group.operation, arguments.last())?;
        let result = self.core(op, ty, &operands)?;
        Ok(if group.gives_predicate { self.truth_as(result, call.result) } else { result })
    }

    /// What a group instruction needs because of its operands. `last` is the last of them.
    pub(super) fn require_for_group(
        &mut self,
        op: Op,
        operation: Option<GroupOperation>,
        last: Option<&Val>,
    ) -> Result<()> {
        if op == Op::GroupNonUniformBroadcast && last.is_some_and(|&id| self.known(id).is_none()) {
            self.writer.require_version(Version::V1_5, "a broadcast from a work-item that is not constant")?;
        }
        match operation {
            Some(GroupOperation::ClusteredReduce) => {
                last.map(|&size| self.literal(size)).transpose()?;
                self.writer.require(Capability::GroupNonUniformClustered)
            }
            Some(_)
                if (Op::GroupNonUniformIAdd as u32..=Op::GroupNonUniformLogicalXor as u32).contains(&(op as u32)) =>
            {
                self.writer.require(Capability::GroupNonUniformArithmetic)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn async_copy(&mut self, call: &Call<'m>) -> Result<Val> {
        let [target, source, count, stride, event] = match call.arguments[..] {
            [target, source, count, event] => [target, source, count, self.int(count.ty, 1), event],
            _ => call.first()?,
        };
        let scope = self.word(Scope::Workgroup as u32);
        Ok(self.emit(Op::GroupAsyncCopy, event.ty, &ids(&[scope, target, source, count, stride, event])))
    }

    pub(super) fn wait_for_events(&mut self, call: &Call<'m>) -> Result<()> {
        let [count, events] = call.first()?;
        let scope = self.word(Scope::Workgroup as u32);
        self.wait([scope, count, events])
    }

    pub(super) fn wait(&mut self, [scope, count, events]: [Val; 3]) -> Result<()> {
        let event = self.handle_type(Handle::Event);
        let events = self.point_to(events, event)?;
        self.body.code.push(Op::GroupWaitEvents, &ids(&[scope, count, events]));
        Ok(())
    }
}
