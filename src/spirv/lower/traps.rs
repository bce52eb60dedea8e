//! `llvm.trap`. SPIR-V cannot abort, so the work-item returns from each function that it is in.
//!
//! A function that may trap takes the address of a flag, which its caller looks at after the call.

use rspirv::spirv::Op;

use super::Lowering;
use crate::spirv::build::types::Kind;
use crate::spirv::build::{Builder, Val};

impl Lowering<'_, '_, '_> {
    /// The flag that this function hands to those it calls: its caller's, or else its own.
    pub(super) fn exit_flag(&mut self) -> Val {
        self.frame.exit.unwrap_or_else(|| *self.frame.exit.insert(new_exit_flag(&mut self.build)))
    }

    pub(super) fn trap(&mut self) {
        let (one, truth) = (self.build.word(1), self.build.types.int(1));
        self.frame.exit.into_iter().for_each(|exit| self.build.push(Op::Store, &[exit.id, one.id]));
        // The rest of the block stays reachable in form, so that what it defines still dominates its uses.
        let always = self.build.int(truth, 1);
        self.leave_if(always);
    }

    pub(super) fn leave_if_ended(&mut self, exit: Val) {
        let word = self.build.types.int(32);
        let flag = self.build.emit(Op::Load, word, &[exit.id]);
        let has_ended = self.build.compare_with(Op::INotEqual, flag, 0);
        self.leave_if(has_ended);
    }

    fn leave_if(&mut self, condition: Val) {
        let (leave, stay) = (self.build.writer.id(), self.build.writer.id());
        self.build.push(Op::BranchConditional, &[condition.id, leave, stay]);
        self.build.begin_block(leave);
        let result = self.frame.head.as_ref().map(|head| head.body().declared.result);
        let result = result.filter(|&ty| self.build.types.kind(ty) != Kind::Void).map(|ty| self.build.undefined(ty));
        self.leave(result);
        self.build.begin_block(stay);
    }
}

pub fn new_exit_flag(build: &mut Builder<'_, '_>) -> Val {
    let zero = build.word(0);
    build.local_variable(zero.ty, Some(zero))
}
