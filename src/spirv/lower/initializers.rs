//! The first content of a global variable. Users cast the variable's address, so only its bytes matter, not its type.

use super::Lowering;
use crate::llvm::{Value, ValueKind};
use crate::spirv::build::Val;
use crate::spirv::build::constants::MAX_CONSTITUENTS;
use crate::spirv::build::types::{Form, Kind, MAX_MEMBERS, Struct, Table};
use crate::spirv::{Refusal, Result};

/// The constants that lie one after another in a variable.
#[derive(Default)]
struct Pieces {
    values: Vec<Val>,
    /// The byte after the last of them.
    end: u64,
}

impl<'m> Lowering<'m, '_, '_> {
    /// A constant with the memory image of `source`.
    pub(super) fn initializer(&mut self, source: Value<'m>) -> Result<Val> {
        let mut pieces = Pieces::default();
        self.add_image(&mut pieces, source, 0)?;
        self.pad_to(&mut pieces, self.symbols.module.stride_of(source.ty()));
        let mut values = pieces.values;
        while values.len() > 1 {
            let pack = |run: &[Val]| {
                let ty = self
                    .build
                    .types
                    .structure(Struct { is_packed: true, ..Struct::of(run.iter().map(|piece| piece.ty)) });
                self.build.composite(ty, run)
            };
            values = values.chunks(MAX_MEMBERS).map(pack).collect();
        }
        values.pop().ok_or_else(|| Refusal::unsupported("this constant"))
    }

    fn add_image(&mut self, pieces: &mut Pieces, source: Value<'m>, offset: u64) -> Result<()> {
        let (module, ty) = (self.symbols.module, self.ty(source.ty())?);
        let is_whole = |types: &Table, ty| types.is_exact(ty) && types.longest_array(ty) <= MAX_CONSTITUENTS as u64;
        match self.build.types.kind(ty) {
            _ if matches!(source.kind(), ValueKind::Zero | ValueKind::Undefined) => {}
            _ if is_whole(self.build.types, ty) => {
                let value = self.constituent(source, ty)?;
                self.add_piece(pieces, value, offset, module.stride_of(source.ty()));
            }
            // One instruction cannot list a long table, so it becomes several shorter ones.
            Kind::Array(element, length) if is_whole(self.build.types, element) => {
                let (stride, members) = (module.stride_of(source.ty()) / length.max(1), self.members_of(source, ty)?);
                for (run, start) in members.chunks(MAX_CONSTITUENTS).zip((0..length).step_by(MAX_CONSTITUENTS)) {
                    let ty = self.build.types.get(Kind::Array(element, run.len() as u64));
                    let value = self.build.composite(ty, run);
                    self.add_piece(pieces, value, offset + start * stride, run.len() as u64 * stride);
                }
            }
            _ if self.build.types.form(self.build.types.scalar(ty)) == Form::Native
                && source.kind() == ValueKind::Aggregate =>
            {
                for (member, (_, start)) in source.elements().zip(super::memory::layout(module, source.ty())) {
                    self.nested(|lowering| lowering.add_image(pieces, member, offset + start))?;
                }
            }
            _ => {
                let bytes = bytes_of(source, self.build.types.bits(ty));
                let bytes = bytes.ok_or_else(|| {
                    Refusal::unsupported(format!("an address in a constant of the type {}", source.ty()))
                })?;
                let byte_type = self.build.types.int(8);
                for (byte, offset) in bytes.into_iter().zip(offset..) {
                    let value = self.build.int(byte_type, byte);
                    self.add_piece(pieces, value, offset, 1);
                }
            }
        }
        Ok(())
    }

    fn add_piece(&mut self, pieces: &mut Pieces, value: Val, offset: u64, size: u64) {
        self.pad_to(pieces, offset);
        pieces.values.push(value);
        pieces.end = offset + size;
    }

    fn pad_to(&mut self, pieces: &mut Pieces, offset: u64) {
        if offset > pieces.end {
            let ty = self.build.bytes_type(offset - pieces.end);
            pieces.values.push(self.build.null(ty));
        }
    }
}

/// The bytes of an integer, or of a vector whose lanes of so many bits are packed.
fn bytes_of(constant: Value<'_>, bits: u32) -> Option<Vec<u8>> {
    let lanes: Vec<_> =
        if constant.kind() == ValueKind::Aggregate { constant.elements().collect() } else { vec![constant] };
    let mut all = Vec::new();
    for lane in lanes {
        for bit in 0..bits {
            let word = if lane.kind() == ValueKind::Undefined { 0 } else { lane.word(bit / 64)? };
            all.push(word >> (bit % 64) & 1 == 1);
        }
    }
    Some(all.chunks(8).map(|bits| bits.iter().rev().fold(0, |byte, &bit| byte << 1 | u8::from(bit))).collect())
}
