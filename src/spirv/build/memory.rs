//! Loads and stores of numbers and vectors, which touch exactly the bytes that LLVM's do.

use rspirv::spirv::{MemoryAccess, Op};
use smallvec::smallvec;

use super::arithmetic::Ids;
use super::types::{Form, Ty};
use super::{Builder, Val};
use crate::spirv::Result;
use crate::spirv::writer::Id;

/// How memory is read or written.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Access {
    /// 0 in a plain access, for the type's own.
    pub alignment: u32,
    pub is_volatile: bool,
    pub is_nontemporal: bool,
    /// The lists of alias scopes that it is in, and that it is apart from.
    pub scopes: [Option<Id>; 2],
}

impl Access {
    pub fn aligned(alignment: u32) -> Self {
        Self { alignment, ..Self::default() }
    }

    /// The same, so many bytes further on.
    pub fn at(self, offset: u64) -> Self {
        Self { alignment: self.alignment.min(1 << offset.trailing_zeros().min(31)), ..self }
    }

    fn operands(self) -> Ids {
        if self == Self::default() {
            return Ids::new();
        }
        let mut mask = MemoryAccess::ALIGNED;
        mask.set(MemoryAccess::VOLATILE, self.is_volatile);
        mask.set(MemoryAccess::NONTEMPORAL, self.is_nontemporal);
        mask.set(MemoryAccess::ALIAS_SCOPE_INTEL_MASK, self.scopes[0].is_some());
        mask.set(MemoryAccess::NO_ALIAS_INTEL_MASK, self.scopes[1].is_some());
        let mut operands: Ids = smallvec![mask.bits(), self.alignment];
        self.scopes.into_iter().flatten().for_each(|list| operands.push(list));
        operands
    }
}

impl Builder<'_, '_> {
    pub fn as_bytes(&mut self, pointer: Val) -> Result<Val> {
        let byte = self.types.int(8);
        self.point_to(pointer, byte)
    }

    /// The address of a later element of the pointee's type, in the same object.
    pub fn step(&mut self, pointer: Val, index: Val) -> Val {
        self.emit(Op::InBoundsPtrAccessChain, pointer.ty, &[pointer.id, index.id])
    }

    /// The address so many bytes further on, in the same object.
    pub fn offset(&mut self, pointer: Val, bytes: u64) -> Result<Val> {
        if bytes == 0 {
            return Ok(pointer);
        }
        let (pointer, size) = (self.as_bytes(pointer)?, self.size_type());
        let bytes = self.int(size, bytes);
        Ok(self.step(pointer, bytes))
    }

    /// One `OpLoad`, through a pointer to `ty`.
    pub fn plain_load(&mut self, pointer: Val, ty: Ty, access: Access) -> Val {
        let mut operands = access.operands();
        operands.insert(0, pointer.id);
        self.emit(Op::Load, ty, &operands)
    }

    /// One `OpStore`, through a pointer to the value's type.
    pub fn plain_store(&mut self, pointer: Val, value: Val, access: Access) {
        self.sink.code.push_parts(Op::Store, &[pointer.id, value.id], &access.operands());
    }

    /// Loads a value whose aggregates, if it has any, are laid out exactly.
    pub fn load(&mut self, pointer: Val, ty: Ty, access: Access) -> Result<Val> {
        let Some(pieces) = self.pieces(ty) else {
            let pointer = self.point_to(pointer, ty)?;
            let value = self.plain_load(pointer, ty, access);
            return self.clean(value);
        };
        let load = |(offset, bits)| {
            let (pointer, ty) = (self.offset(pointer, offset)?, self.types.int(bits));
            self.load(pointer, ty, access.at(offset))
        };
        let fields: Vec<_> = pieces.into_iter().map(load).collect::<Result<_>>()?;
        Ok(self.assemble(ty, &fields))
    }

    /// Stores a value whose aggregates, if it has any, are laid out exactly.
    pub fn store(&mut self, pointer: Val, value: Val, access: Access) -> Result<()> {
        let Some(pieces) = self.pieces(value.ty) else {
            let pointer = self.point_to(pointer, value.ty)?;
            self.plain_store(pointer, value, access);
            return Ok(());
        };
        let fields = self.fields(value);
        let fields = self.recut(&fields, pieces.iter().map(|&(_, bits)| bits));
        pieces.into_iter().zip(fields).try_for_each(|((offset, _), field)| {
            let pointer = self.offset(pointer, offset)?;
            self.store(pointer, field, access.at(offset))
        })
    }

    /// The offsets and widths of the native integers that cover a value's bytes, unless one access does that.
    ///
    /// A piece stays within a lane, or else is one byte. A lane that was never written would spoil all of it.
    fn pieces(&self, ty: Ty) -> Option<Vec<(u64, u32)>> {
        let (bits, lanes) = (self.types.bits(ty), self.types.lanes(ty));
        if self.types.form(self.types.scalar(ty)) == Form::Native || bits == 1 && lanes.is_none() {
            return None;
        }
        let total = (bits * lanes.unwrap_or(1)).div_ceil(8);
        let unit = match lanes {
            None | Some(1) => total,
            Some(_) if bits % 8 == 0 => bits / 8,
            Some(_) => 1,
        };
        let (mut pieces, mut offset) = (Vec::new(), 0);
        while offset < total {
            let bytes = 1 << (unit - offset % unit).min(8).ilog2();
            pieces.push((offset.into(), 8 * bytes));
            offset += bytes;
        }
        Some(pieces)
    }

    /// The same value, of which a driver's optimizer knows nothing.
    pub fn hide(&mut self, value: Val) -> Val {
        let (slot, access) = (self.local_variable(value.ty, None), Access { is_volatile: true, ..Access::aligned(1) });
        self.plain_store(slot, value, access);
        self.plain_load(slot, value.ty, access)
    }
}
