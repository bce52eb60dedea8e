//! The debug records before each instruction, whose operands are values of the code.

use rspirv::spirv::Op;

use super::Lowering;
use crate::llvm::{Instruction, TypeKind, Value, ValueKind};
use crate::sanitize::Stated;
use crate::spirv::Result;
use crate::spirv::build::Val;
use crate::spirv::build::types::storage_class;
use crate::spirv::debug::Emitter;

impl<'m> Lowering<'m, '_, '_> {
    /// Takes the records before an instruction off `records` and writes them, and then its scope and line.
    pub(super) fn describe(
        &mut self,
        debug: &mut Emitter<'m, '_>,
        instruction: Instruction<'m>,
        records: &mut &[Stated<'m>],
    ) -> Result<()> {
        if !debug.describes_function() {
            return Ok(());
        }
        while let [record, rest @ ..] = *records
            && record.before == instruction
        {
            let (operand, build) = (self.record_operand(record.location.operand)?, &mut self.build);
            debug.record(build.writer, &mut build.sink.code, record, operand.id);
            *records = rest;
        }
        debug.locate_instruction(self.build.writer, &mut self.build.sink.code, instruction);
        Ok(())
    }

    /// The operand of a debug record.
    fn record_operand(&mut self, value: Value<'m>) -> Result<Val> {
        if let Some(&local) = self.frame.locals.get(&value) {
            return Ok(local);
        }
        match (value.kind(), value.ty().kind()) {
            (ValueKind::Undefined, _) => {
                let ty = self.ty(value.ty())?;
                Ok(self.build.interned(Op::Undef, ty, &[]))
            }
            // The usual pointer to bytes could add a capability.
            (ValueKind::Zero, TypeKind::Pointer(space)) => {
                let word = self.build.types.int(32);
                let ty = self.build.types.pointer(storage_class(space)?, word);
                Ok(self.build.null(ty))
            }
            (ValueKind::Variable(_), _) => {
                self.symbols.globals.in_records.insert(value);
                self.operand(value)
            }
            _ => self.operand(value),
        }
    }
}
