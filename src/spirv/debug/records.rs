//! The records before each instruction, with operands from the generator.

use super::attempts::Detail;
use crate::llvm::{Instruction, RecordKind, TypeKind, Value, ValueKind};
use crate::spirv::{Generator, Result, Val};

impl<'m> Generator<'m, '_> {
    /// Writes the records before an instruction, and then its scope and line.
    pub(in crate::spirv) fn describe(&mut self, instruction: Instruction<'m>) -> Result<()> {
        if !self.debug.as_ref().is_some_and(|debug| debug.describes_function()) {
            return Ok(());
        }
        let has_variables = self.debug.as_ref().is_some_and(|debug| debug.detail == Detail::Variables);
        for record in instruction.records().take_while(|_| has_variables) {
            let fields = record.fields();
            let Some(operand) = fields.operand.and_then(|operand| operand.value()) else { continue };
            let operand = self.record_operand(operand)?;
            if let Some(debug) = &mut self.debug {
                debug.record(
                    &mut self.writer,
                    &mut self.body.code,
                    &fields,
                    fields.kind == RecordKind::Declare,
                    operand.id,
                );
            }
        }
        if let Some(debug) = &mut self.debug {
            debug.locate_instruction(&mut self.writer, &mut self.body.code, instruction);
        }
        Ok(())
    }

    fn record_operand(&mut self, value: Value<'m>) -> Result<Val> {
        if let Some(&local) = self.body.locals.get(&value) {
            return Ok(local);
        }
        match (value.kind(), value.ty().kind()) {
            // The usual pointer to bytes could add a capability.
            (ValueKind::Zero, TypeKind::Pointer(space)) => {
                let word = self.types.int(32);
                let ty = self.types.pointer(crate::spirv::types::storage_class(space)?, word);
                Ok(self.null(ty))
            }
            (ValueKind::Variable(_), _) => {
                self.globals.in_records.insert(value);
                self.operand(value)
            }
            _ => self.operand(value),
        }
    }
}
