//! An instruction's operands, apart from its result.

use rspirv::grammar::{Instruction, LogicalOperand, OperandKind};

/// Whether it gives a value of some type.
pub fn has_result(instruction: &Instruction<'_>) -> bool {
    instruction.operands.first().is_some_and(|first| first.kind == OperandKind::IdResultType)
}

/// What it takes: all but the result's type and id, which come first.
pub fn inputs<'g>(instruction: &Instruction<'g>) -> &'g [LogicalOperand] {
    let is_of_result =
        |operand: &&LogicalOperand| matches!(operand.kind, OperandKind::IdResult | OperandKind::IdResultType);
    &instruction.operands[instruction.operands.iter().take_while(is_of_result).count()..]
}
