//! The operations of debug expressions, as the DWARF operations that they stand for.

use gimli::constants::*;

use super::Set;

/// The last operation that the sets other than the .200 draft have.
const LAST_RATIFIED: u64 = 9;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Code {
    Dwarf(DwOp),
    Fragment,
    Arg,
    ImplicitPointerTag,
    TagOffset,
}

#[derive(Clone, Debug)]
pub struct Operation {
    pub number: u64,
    pub code: Code,
    pub operands: Vec<u64>,
}

impl Code {
    /// The numbers are those of the .200 draft, which continues the other sets' and mostly follows DWARF's order.
    pub fn numbered(number: u64) -> Option<Self> {
        let number = u8::try_from(number).ok()?;
        let run = |first_number: u8, first: DwOp| DwOp(first.0 + (number - first_number));
        Some(Self::Dwarf(match number {
            0 => DW_OP_deref,
            1 => DW_OP_plus,
            2 => DW_OP_minus,
            3 => DW_OP_plus_uconst,
            4 => DW_OP_bit_piece,
            5 => DW_OP_swap,
            6 => DW_OP_xderef,
            7 => DW_OP_stack_value,
            8 => DW_OP_constu,
            9 => return Some(Self::Fragment),
            10 => DW_OP_convert,
            11 => DW_OP_addr,
            12..=19 => run(12, DW_OP_const1u),
            20..=24 => run(20, DW_OP_consts),
            25 => DW_OP_rot,
            26..=28 => run(26, DW_OP_abs),
            29..=33 => run(29, DW_OP_mod),
            34..=154 => run(34, DW_OP_shl),
            155 => DW_OP_implicit_value,
            156..=163 => run(156, DW_OP_implicit_pointer),
            164 => DW_OP_reinterpret,
            165 => return Some(Self::Arg),
            166 => return Some(Self::ImplicitPointerTag),
            167 => return Some(Self::TagOffset),
            _ => return None,
        }))
    }

    pub fn name(self) -> String {
        match self {
            Self::Dwarf(operation) => operation.to_string(),
            other => format!("{other:?}"),
        }
    }
}

#[allow(non_upper_case_globals, reason = "gimli spells its constants as DWARF does")]
impl Operation {
    pub fn is_in(&self, set: Set) -> bool {
        set == Set::NonSemantic200 || self.number <= LAST_RATIFIED
    }

    /// How many operands it may have.
    pub fn operand_counts(&self) -> &'static [usize] {
        match self.number {
            // The draft gives Convert an offset that nothing can resolve. Its producer writes a width and an encoding.
            10 => &[1, 2],
            3 | 8 | 11..=20 | 24 | 38 | 45 | 110..=143 | 145..=147 | 150..=152 | 157 | 158 | 164 | 165 | 167 => &[1],
            4 | 9 | 144 | 155 | 156 | 159 | 161..=163 => &[2],
            160 => &[3],
            _ => &[0],
        }
    }

    /// How many stack entries it needs, and how many it leaves in their place. `None` if that depends on more.
    pub fn stack_effect(&self) -> Option<(u64, u64)> {
        let operation = match self.code {
            Code::Dwarf(operation) => operation,
            Code::Arg => return Some((0, 1)),
            Code::Fragment | Code::ImplicitPointerTag | Code::TagOffset => return Some((0, 0)),
        };
        Some(match operation {
            DW_OP_nop | DW_OP_bit_piece => (0, 0),
            DW_OP_drop => (1, 0),
            DW_OP_deref | DW_OP_deref_size | DW_OP_plus_uconst | DW_OP_stack_value | DW_OP_convert => (1, 1),
            DW_OP_abs | DW_OP_neg | DW_OP_not => (1, 1),
            DW_OP_dup => (1, 2),
            DW_OP_xderef | DW_OP_xderef_size => (2, 1),
            DW_OP_swap => (2, 2),
            DW_OP_over => (2, 3),
            DW_OP_rot => (3, 3),
            DW_OP_pick => (self.operands.first()?.checked_add(1)?, self.operands.first()?.checked_add(2)?),
            _ if self.literal().is_some() => (0, 1),
            _ if self.is_comparison() || (DW_OP_and..=DW_OP_xor).contains(&operation) => (2, 1),
            _ => return None,
        })
    }

    pub fn is_comparison(&self) -> bool {
        matches!(self.code, Code::Dwarf(operation) if (DW_OP_eq..=DW_OP_ne).contains(&operation))
    }

    /// The constant that it pushes, and whether that is signed.
    pub fn literal(&self) -> Option<(u64, bool)> {
        let Code::Dwarf(operation) = self.code else { return None };
        let signed_width = match operation {
            _ if (DW_OP_lit0..=DW_OP_lit31).contains(&operation) => {
                return Some(((operation.0 - DW_OP_lit0.0).into(), false));
            }
            DW_OP_constu | DW_OP_addr | DW_OP_const1u | DW_OP_const2u | DW_OP_const4u | DW_OP_const8u => {
                return Some((*self.operands.first()?, false));
            }
            DW_OP_const1s => 8,
            DW_OP_const2s => 16,
            DW_OP_const4s | DW_OP_consts => 32,
            DW_OP_const8s => 64,
            _ => return None,
        };
        let spare = 64 - signed_width;
        Some((((self.operands.first()? << spare).cast_signed() >> spare).cast_unsigned(), true))
    }

    /// The offset and size in bits, if it is a Fragment.
    pub fn fragment(&self) -> Option<(u64, u64)> {
        match (self.code, self.operands.as_slice()) {
            (Code::Fragment, &[offset, size]) => Some((offset, size)),
            _ => None,
        }
    }
}
