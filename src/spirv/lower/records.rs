//! The debug records before each instruction, whose operands are values of the code.

use rspirv::spirv::Op;

use super::Lowering;
use crate::llvm::{Instruction, RecordKind, TypeKind, Value, ValueKind};
use crate::spirv::Result;
use crate::spirv::build::Val;
use crate::spirv::build::types::storage_class;
use crate::spirv::debug::{Detail, Emitter};

impl<'m> Lowering<'m, '_, '_> {
    /// Writes the records before an instruction, and then its scope and line.
    pub(super) fn describe(&mut self, debug: &mut Emitter<'m, '_>, instruction: Instruction<'m>) -> Result<()> {
        if !debug.describes_function() {
            return Ok(());
        }
        let has_variables = debug.detail == Detail::Variables;
        for fields in instruction.records().take_while(|_| has_variables) {
            let Some(operand) = fields.operand.and_then(|operand| operand.value()) else { continue };
            let (operand, build) = (self.record_operand(operand)?, &mut self.build);
            debug.record(build.writer, &mut build.sink.code, &fields, fields.kind == RecordKind::Declare, operand.id);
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
