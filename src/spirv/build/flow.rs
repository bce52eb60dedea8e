//! Branches and loops that the input does not have.

use rspirv::spirv::Op;

use super::types::Kind;
use super::{Builder, Val};
use crate::spirv::writer::Id;

impl Builder<'_, '_> {
    pub fn begin_block(&mut self, label: Id) {
        self.push(Op::Label, &[label]);
        self.sink.label = label;
    }

    /// Runs `then` only if the condition holds. Gives its value, or else `otherwise`.
    pub fn when(
        &mut self,
        condition: Val,
        otherwise: Option<Val>,
        then: impl FnOnce(&mut Self) -> Option<Val>,
    ) -> Option<Val> {
        let (before, inside, after) = (self.sink.label, self.writer.id(), self.writer.id());
        self.push(Op::BranchConditional, &[condition.id, inside, after]);
        self.begin_block(inside);
        let (value, last) = (then(self), self.sink.label);
        self.push(Op::Branch, &[after]);
        self.begin_block(after);
        value
            .zip(otherwise)
            .map(|(value, otherwise)| self.emit(Op::Phi, value.ty, &[value.id, last, otherwise.id, before]))
    }

    /// Runs `turn` once, and again while it says so. Each turn takes the last one's values, and the result is those too.
    pub fn repeat<const N: usize>(
        &mut self,
        initial: [Val; N],
        turn: impl FnOnce(&mut Self, [Val; N]) -> ([Val; N], Val),
    ) -> [Val; N] {
        let (before, header, after) = (self.sink.label, self.writer.id(), self.writer.id());
        self.push(Op::Branch, &[header]);
        self.begin_block(header);
        let phis = initial.map(|value| (self.emit(Op::Phi, value.ty, &[value.id, before, 0, 0]), self.sink.code.len()));
        let (next, goes_on) = turn(self, phis.map(|(phi, _)| phi));
        for ((_, end), value) in phis.into_iter().zip(next) {
            self.sink.code.patch(end - 2, value.id);
            self.sink.code.patch(end - 1, self.sink.label);
        }
        self.push(Op::BranchConditional, &[goes_on.id, header, after]);
        self.begin_block(after);
        next
    }

    /// [`Self::repeat`] for a number of turns above 0.
    pub fn repeat_times<const N: usize>(
        &mut self,
        count: u32,
        initial: [Val; N],
        turn: impl FnOnce(&mut Self, [Val; N]) -> [Val; N],
    ) -> [Val; N] {
        let count = self.word(count);
        let counter = self.local_variable(count.ty, None);
        self.push(Op::Store, &[counter.id, count.id]);
        self.repeat(initial, |build, values| {
            let (next, left) = (turn(build, values), build.emit(Op::Load, count.ty, &[counter.id]));
            let left = build.binary_with(Op::ISub, left, 1);
            build.push(Op::Store, &[counter.id, left.id]);
            (next, build.compare_with(Op::INotEqual, left, 0))
        })
    }

    pub fn return_with(&mut self, value: Option<Val>) {
        match value.filter(|value| self.types.kind(value.ty) != Kind::Void) {
            Some(value) => self.push(Op::ReturnValue, &[value.id]),
            None => self.push(Op::Return, &[]),
        }
    }
}
