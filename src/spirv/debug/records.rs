//! The records before each instruction, with operands from the generator.

use super::Emitter;
use super::attempts::Detail;
use crate::llvm::{Instruction, RecordKind};
use crate::spirv::Result;
use crate::spirv::lower::Lowering;

impl<'m> Emitter<'m, '_> {
    /// Writes the records before an instruction, and then its scope and line.
    pub fn describe(&mut self, lowering: &mut Lowering<'m, '_, '_>, instruction: Instruction<'m>) -> Result<()> {
        if !self.describes_function() {
            return Ok(());
        }
        let has_variables = self.detail == Detail::Variables;
        for fields in instruction.records().take_while(|_| has_variables) {
            let Some(operand) = fields.operand.and_then(|operand| operand.value()) else { continue };
            let (operand, build) = (lowering.record_operand(operand)?, &mut lowering.build);
            self.record(build.writer, &mut build.sink.code, &fields, fields.kind == RecordKind::Declare, operand.id);
        }
        self.locate_instruction(lowering.build.writer, &mut lowering.build.sink.code, instruction);
        Ok(())
    }
}
