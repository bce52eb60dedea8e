//! Finds SPIR-V modules among other data: in a program that includes a `.spv` file, or in code that was compiled ahead
//! of time. Nothing there says how long a module is.

use memchr::memmem;
use rspirv::spirv::{MAGIC_NUMBER, Op};

const HEADER_WORDS: usize = 5;

/// The modules that have a function.
pub fn modules(mut data: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        loop {
            data = &data[memmem::find(data, &MAGIC_NUMBER.to_le_bytes())?..];
            let (length, looked_at) = measure(data.as_chunks().0);
            let module = &data[..length * 4];
            data = &data[looked_at * 4..];
            if !module.is_empty() {
                return Some(module);
            }
        }
    })
}

/// The words of the module at the start, which may be none, and the words in which no other can start.
fn measure(words: &[[u8; 4]]) -> (usize, usize) {
    let word = |index: usize| words.get(index).copied().map(u32::from_le_bytes);
    let instruction = |index| word(index).map(|word| (Op::from_u32(word & 0xFFFF), (word >> 16) as usize));
    // Programs that read SPIR-V have the magic number too.
    let is_version = word(1).is_some_and(|version| version & 0xFFFF_00FF == 0x0001_0000);
    if !is_version || word(4) != Some(0) || instruction(HEADER_WORDS) != Some((Some(Op::Capability), 2)) {
        return (0, 1);
    }
    let (mut next, mut end) = (HEADER_WORDS, 0);
    while let Some((opcode, length @ 1..)) = instruction(next).filter(|_| word(next) != Some(MAGIC_NUMBER)) {
        let is_between_functions = end == next;
        let may_be_between = matches!(
            (opcode, length),
            (Some(Op::Function), 5) | (Some(Op::Line), 4) | (Some(Op::NoLine), 1) | (Some(Op::ExtInst), 5..)
        );
        if next + length > words.len() || is_between_functions && !may_be_between {
            break;
        }
        next += length;
        if opcode == Some(Op::FunctionEnd) || is_between_functions && opcode != Some(Op::Function) {
            end = next;
        }
    }
    (end, next)
}
