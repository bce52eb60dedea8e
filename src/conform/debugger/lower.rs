//! Writes a debug expression as DWARF for gimli.
//!
//! A value enters at the width of its type, and arithmetic wraps there. gimli has no types of odd widths and refuses
//! to mix a typed value with a literal, so every entry is a generic 64-bit value, and the widths are spelled out.
#![allow(non_upper_case_globals, reason = "gimli spells its constants as DWARF does")]

use gimli::constants::*;

use crate::conform::RunError;
use crate::conform::info::{Code, Operation};

/// What is known of a stack entry. Its bits above its width are zero.
#[derive(Clone, Copy, Default)]
struct Entry {
    /// A literal has none, and takes the other operand's.
    width: Option<u64>,
    /// Only a conversion or a signed literal says.
    is_signed: Option<bool>,
}

pub enum Obstacle {
    /// A debugger has nothing to show either.
    NoValue,
    Unsupported(RunError),
}

struct Lowering {
    code: Vec<u8>,
    stack: Vec<Entry>,
}

/// The DWARF that leaves the result on top of the stack. The operand is the stack's first entry.
pub fn lower(operations: &[Operation], operand: u64, width: u32) -> Result<Vec<u8>, Obstacle> {
    let mut lowering = Lowering { code: Vec::new(), stack: Vec::new() };
    let first = Entry { width: Some(width.into()), is_signed: None };
    lowering.push(operand, first);
    for operation in operations {
        match operation.code {
            // A record has one value, whichever is asked for.
            Code::Arg => lowering.push(operand, first),
            Code::Fragment | Code::TagOffset => {}
            Code::ImplicitPointerTag => return Err(Obstacle::NoValue),
            Code::Dwarf(code) => lowering.operation(code, operation)?,
        }
    }
    Ok(lowering.code)
}

impl Lowering {
    fn operation(&mut self, code: DwOp, operation: &Operation) -> Result<(), Obstacle> {
        if let Some((value, is_signed)) = operation.literal() {
            self.push(value, Entry { width: None, is_signed: is_signed.then_some(true) });
            return Ok(());
        }
        match (code, operation.operands.as_slice()) {
            (DW_OP_nop | DW_OP_stack_value, _) => {}
            (DW_OP_dup, _) => self.pick(0)?,
            (DW_OP_over, _) => self.pick(1)?,
            (DW_OP_pick, &[index]) => self.pick(index)?,
            (DW_OP_drop, _) => self.pop().map(|_| self.write(&[code]))?,
            (DW_OP_swap, _) => self.rotate(code, 2)?,
            (DW_OP_rot, _) => self.rotate(code, 3)?,
            (DW_OP_deref | DW_OP_xderef, _) => self.load(code, None)?,
            (DW_OP_deref_size | DW_OP_xderef_size, &[size]) => self.load(code, Some(size))?,
            (DW_OP_plus_uconst, &[addend]) => self.with_literal(DW_OP_plus, addend)?,
            (DW_OP_bit_piece, &[offset, size]) => self.with_literal(DW_OP_shr, offset).map(|()| self.cut(size))?,
            (DW_OP_convert, &[width @ 1..=64, encoding]) => self.convert(width, encoding)?,
            (DW_OP_abs | DW_OP_neg | DW_OP_not, _) => {
                let entry = self.pop()?;
                self.extend(entry.width, true);
                self.write(&[code]);
                self.finish(entry);
            }
            _ if operation.stack_effect() == Some((2, 1)) => self.binary(code, operation.is_comparison())?,
            // SPIR-V has no registers or frames, and nothing that an offset into DWARF could mean.
            (DW_OP_convert, [_]) => return Err(Obstacle::NoValue),
            _ if (DW_OP_reg0..=DW_OP_bregx).contains(&code) => return Err(Obstacle::NoValue),
            (DW_OP_push_object_address | DW_OP_call_frame_cfa | DW_OP_entry_value, _) => return Err(Obstacle::NoValue),
            _ => return Err(Obstacle::Unsupported(RunError::Unsupported(format!("this use of {code}")))),
        }
        Ok(())
    }

    fn write(&mut self, codes: &[DwOp]) {
        self.code.extend(codes.iter().map(|code| code.0));
    }

    fn write_literal(&mut self, value: u64) {
        self.write(&[DW_OP_const8u]);
        self.code.extend(value.to_le_bytes());
    }

    fn write_byte(&mut self, value: u64) -> Result<(), Obstacle> {
        self.code.push(value.try_into().map_err(|_| Obstacle::NoValue)?);
        Ok(())
    }

    fn push(&mut self, value: u64, entry: Entry) {
        self.write_literal(value);
        self.stack.push(entry);
    }

    fn pop(&mut self) -> Result<Entry, Obstacle> {
        self.stack.pop().ok_or(Obstacle::NoValue)
    }

    fn pick(&mut self, index: u64) -> Result<(), Obstacle> {
        let entry = usize::try_from(index).ok().and_then(|index| self.stack.iter().rev().nth(index));
        self.stack.push(*entry.ok_or(Obstacle::NoValue)?);
        self.write(&[DW_OP_pick]);
        self.write_byte(index)
    }

    fn rotate(&mut self, code: DwOp, count: usize) -> Result<(), Obstacle> {
        let start = self.stack.len().checked_sub(count).ok_or(Obstacle::NoValue)?;
        self.stack[start..].rotate_right(1);
        self.write(&[code]);
        Ok(())
    }

    fn load(&mut self, code: DwOp, size: Option<u64>) -> Result<(), Obstacle> {
        if matches!(code, DW_OP_xderef | DW_OP_xderef_size) {
            self.pop()?;
        }
        self.pop()?;
        self.stack.push(Entry { width: Some(64), is_signed: None });
        self.write(&[code]);
        size.map_or(Ok(()), |size| self.write_byte(size))
    }

    /// Makes the top of the stack the 64-bit extension of its low bits.
    fn extend(&mut self, width: Option<u64>, is_signed: bool) {
        let spare = 64_u64.saturating_sub(width.unwrap_or(64));
        for shift in [DW_OP_shl, if is_signed { DW_OP_shra } else { DW_OP_shr }] {
            self.write_literal(spare);
            self.write(&[shift]);
        }
    }

    fn cut(&mut self, width: u64) {
        self.extend(Some(width), false);
    }

    /// Wraps the result that is on top of the stack.
    fn finish(&mut self, entry: Entry) {
        self.extend(entry.width, false);
        self.stack.push(entry);
    }

    /// It extends by the sign of its source.
    fn convert(&mut self, width: u64, encoding: u64) -> Result<(), Obstacle> {
        let is_signed = match u8::try_from(encoding).map(DwAte) {
            Ok(DW_ATE_signed | DW_ATE_signed_char) => true,
            Ok(DW_ATE_unsigned | DW_ATE_unsigned_char | DW_ATE_boolean | DW_ATE_address) => false,
            _ => return Err(Obstacle::Unsupported(RunError::Unsupported("a conversion to a float".into()))),
        };
        let source = self.pop()?;
        self.extend(source.width, source.is_signed == Some(true));
        self.finish(Entry { width: Some(width), is_signed: Some(is_signed) });
        Ok(())
    }

    fn with_literal(&mut self, code: DwOp, value: u64) -> Result<(), Obstacle> {
        self.push(value, Entry::default());
        self.binary(code, false)
    }

    fn binary(&mut self, code: DwOp, is_comparison: bool) -> Result<(), Obstacle> {
        let (right, left) = (self.pop()?, self.pop()?);
        let entry = Entry { width: left.width.max(right.width), is_signed: left.is_signed.or(right.is_signed) };
        let sign = right.is_signed.or(left.is_signed);
        let is_signed = matches!(code, DW_OP_div | DW_OP_mod | DW_OP_shra) || (is_comparison && sign == Some(true));
        let is_shift = matches!(code, DW_OP_shl | DW_OP_shr | DW_OP_shra);
        for width in [entry.width.filter(|_| !is_shift), entry.width] {
            self.extend(width, is_signed);
            // Generic values compare as signed. Only a conversion makes a debugger compare 64 bits as unsigned.
            if is_comparison && sign == Some(false) {
                self.write_literal(1 << 63);
                self.write(&[DW_OP_xor]);
            }
            self.write(&[DW_OP_swap]);
        }
        match code {
            // On generic values gimli's own is unsigned.
            DW_OP_mod => self.write(&[DW_OP_over, DW_OP_over, DW_OP_div, DW_OP_mul, DW_OP_minus]),
            _ => self.write(&[code]),
        }
        self.finish(if is_comparison { Entry::default() } else { entry });
        Ok(())
    }
}
