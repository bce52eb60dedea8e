//! What an atomic operation does to the value in memory.

use rspirv::spirv::Op;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Change {
    /// What this atomic instruction does. SPIR-V has none for the others.
    Instruction(Op),
    Nand,
    IncrementWrapping,
    DecrementWrapping,
    SubtractIfEnough,
    SubtractSaturating,
    Maximum,
    Minimum,
}
