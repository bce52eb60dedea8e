//! Stack slots, loads, stores, address arithmetic and block copies.

use rspirv::spirv::{Decoration, Op, StorageClass};
use smallvec::smallvec;

use super::Lowering;
use crate::llvm::{Instruction, Type, TypeKind, Value, ValueKind};
use crate::spirv::build::Val;
use crate::spirv::build::arithmetic::Ids;
use crate::spirv::build::types::{Form, Kind, Ty};
use crate::spirv::writer::Id;
use crate::spirv::{Refusal, Result};

impl<'m> Lowering<'m, '_, '_> {
    pub(super) fn alloca(&mut self, alloca: Instruction<'m>) -> Result<Val> {
        let count = alloca.operand(0).integer().ok_or_else(|| Refusal::unsupported("variable-length arrays"))?;
        let source = alloca.element_type().ok_or_else(|| Refusal::unsupported("this alloca"))?;
        let mut ty = match self.symbols.handles.get(&alloca.value()) {
            Some(&handle) if source.is_pointer() => self.build.handle_type(handle),
            _ => self.storage_type(source)?,
        };
        if count > 1 {
            ty = self.build.types.get(Kind::Array(ty, count));
        }
        if alloca.value().ty().kind() != TypeKind::Pointer(0) {
            return Err(Refusal::unsupported("an alloca outside the private address space"));
        }
        let variable = self.build.local_variable(ty, None);
        self.build.writer.decorate(variable.id, Decoration::Alignment, &[alloca.alignment().unwrap_or(1)]);
        Ok(variable)
    }

    /// Whether one load or store of this type touches the bytes that LLVM's does.
    fn is_direct(&self, ty: Ty) -> Result<bool> {
        match (self.build.types.kind(ty), self.build.types.form(ty)) {
            (Kind::Array(..) | Kind::Struct(_), _) if !self.build.types.is_exact(ty) => {
                Err(Refusal::unsupported("a load or store of an aggregate with odd-sized members"))
            }
            (Kind::Vector(element, _), Form::Lanes) => Ok(self.build.types.form(element) == Form::Native),
            (Kind::Int(_), Form::Bool) | (_, Form::Native) => Ok(true),
            _ => Ok(false),
        }
    }

    pub(super) fn load(&mut self, load: Instruction<'m>) -> Result<Val> {
        let (pointer, ty) = (self.operand(load.operand(0))?, self.type_of(load.value())?);
        if load.ordering().is_some() {
            return self.atomic_load(load, pointer, ty);
        }
        if self.is_direct(ty)? {
            return self.load_from(load, pointer, ty, 0);
        }
        let (number, pieces) = self.pieces(load.value().ty());
        let parts: Vec<_> = pieces
            .into_iter()
            .map(|(ty, offset)| Ok((self.load_from(load, pointer, ty, offset)?, 8 * offset)))
            .collect::<Result<_>>()?;
        let number = self.build.concatenate(number, &parts);
        Ok(self.build.reinterpret(number, ty))
    }

    pub(super) fn store(&mut self, store: Instruction<'m>) -> Result<()> {
        let (source, pointer) = (store.operand(0), self.operand(store.operand(1))?);
        let value = match self.build.types.kind(pointer.ty) {
            // A null event, or a pointer that can take the slot's own pointee.
            Kind::Pointer(_, slot) if source.ty().is_pointer() && self.can_become(source, slot)? => {
                self.operand_as(source, slot)?
            }
            _ => self.operand(source)?,
        };
        if store.ordering().is_some() {
            return self.atomic_store(store, pointer, value);
        }
        if self.is_direct(value.ty)? {
            return self.store_to(store, pointer, value, 0);
        }
        let (number, pieces) = self.pieces(source.ty());
        let number = self.build.reinterpret(value, number);
        pieces.into_iter().try_for_each(|(ty, offset)| {
            let piece = self.build.bits_at(number, ty, 8 * offset);
            self.store_to(store, pointer, piece, offset)
        })
    }

    fn can_become(&mut self, pointer: Value<'m>, ty: Ty) -> Result<bool> {
        let own = self.type_of(pointer)?;
        Ok(match self.build.types.kind(ty) {
            Kind::Pointer(class, _) => self.build.types.storage_class(own) == Some(class),
            Kind::Opaque(Op::TypeEvent) => pointer.kind() == ValueKind::Zero,
            _ => false,
        })
    }

    /// The integer with the bits of `source`, and the native integers that cover its bytes, with their offsets.
    fn pieces(&mut self, source: Type<'m>) -> (Ty, Vec<(Ty, u32)>) {
        // The type is an integer or a vector within the limits of both.
        let bits = u32::try_from(self.symbols.module.bits_of(source)).unwrap_or(u32::MAX);
        let (mut pieces, mut offset) = (Vec::new(), 0);
        while let remaining @ 1.. = bits.div_ceil(8) - offset {
            let bytes = 1 << remaining.min(8).ilog2();
            pieces.push((self.build.types.int(8 * bytes), offset));
            offset += bytes;
        }
        (self.build.types.int(bits), pieces)
    }

    /// The operands that address a `ty` at `offset` bytes from `pointer`.
    fn access(&mut self, instruction: Instruction<'m>, mut pointer: Val, ty: Ty, offset: u32) -> Result<(Id, Ids)> {
        let mut alignment = instruction.alignment().unwrap_or(1);
        if offset != 0 {
            alignment = alignment.min(1 << offset.trailing_zeros());
            let offset = self.build.word(offset);
            pointer = self.build.advance(pointer, offset, Op::InBoundsPtrAccessChain)?;
        }
        Ok((self.build.point_to(pointer, ty)?.id, self.memory_operands(instruction, alignment).into_iter().collect()))
    }

    fn load_from(&mut self, load: Instruction<'m>, pointer: Val, ty: Ty, offset: u32) -> Result<Val> {
        let (pointer, mut operands) = self.access(load, pointer, ty, offset)?;
        operands.insert(0, pointer);
        Ok(self.build.emit(Op::Load, ty, &operands))
    }

    fn store_to(&mut self, store: Instruction<'m>, pointer: Val, value: Val, offset: u32) -> Result<()> {
        let (pointer, operands) = self.access(store, pointer, value.ty, offset)?;
        self.build.sink.code.push_parts(Op::Store, &[pointer, value.id], &operands);
        Ok(())
    }

    pub(super) fn element_pointer(&mut self, gep: Instruction<'m>) -> Result<Val> {
        let operands: smallvec::SmallVec<[Val; 4]> =
            gep.operands().map(|operand| self.operand(operand)).collect::<Result<_>>()?;
        let TypeKind::Vector(_, lanes) = gep.value().ty().kind() else { return self.address(gep, &operands) };
        let ty = self.ty(gep.value().ty())?;
        let columns: Vec<_> = operands.into_iter().map(|operand| self.build.split(operand)).collect();
        let lane = |lane: usize| {
            let row: Vec<_> = columns.iter().map(|column| column[lane.min(column.len() - 1)]).collect();
            self.address(gep, &row).and_then(|address| self.build.as_bytes(address))
        };
        let addresses: Vec<_> = (0..lanes as usize).map(lane).collect::<Result<_>>()?;
        Ok(self.build.compose(ty, &addresses))
    }

    /// One address of a `getelementptr`, from its scalar operands.
    fn address(&mut self, gep: Instruction<'m>, operands: &[Val]) -> Result<Val> {
        let (Some(source), [base, indices @ ..]) = (gep.element_type(), operands) else {
            return Err(Refusal::unsupported("this address"));
        };
        let op = if gep.is_in_bounds() { Op::InBoundsPtrAccessChain } else { Op::PtrAccessChain };
        let mut ty = self.ty(source)?;
        if indices.is_empty() {
            return Ok(*base);
        }
        if !self.build.types.is_exact(ty) {
            let offset = self.byte_offset(gep, source, indices);
            return self.build.advance(*base, offset, op);
        }
        let base = self.build.point_to(*base, ty)?;
        let mut words: Ids = smallvec![base.id];
        for (&index, position) in indices.iter().zip(1..) {
            let mut index = index;
            if position > 1 {
                if let Kind::Struct(_) = self.build.types.kind(ty) {
                    index = self.build.word(field_number(gep.operand(position)));
                }
                ty = self
                    .build
                    .types
                    .member(ty, self.build.known(index).unwrap_or(0))
                    .ok_or_else(|| Refusal::unsupported("this address"))?;
            }
            if self.build.types.form(index.ty) != Form::Native {
                let size = self.build.size_type();
                index = self.build.resize(index, size, true);
            }
            words.push(index.id);
        }
        let class = self.build.types.storage_class(base.ty).unwrap_or(StorageClass::Function);
        let pointer = self.build.types.pointer(class, ty);
        Ok(self.build.emit(op, pointer, &words))
    }

    /// The distance that a `getelementptr` covers, for a type that SPIR-V would lay out differently.
    fn byte_offset(&mut self, gep: Instruction<'m>, mut source: Type<'m>, indices: &[Val]) -> Val {
        let size = self.build.size_type();
        let mut total = self.build.int(size, 0);
        for (&index, position) in indices.iter().zip(1..) {
            let step = if position > 1 && source.kind() == TypeKind::Struct {
                let field = field_number(gep.operand(position));
                let offset = self.symbols.module.offset_of(source, field);
                source = source.field(field).unwrap_or(source);
                self.build.int(size, offset)
            } else {
                if let (2.., TypeKind::Array(element, _) | TypeKind::Vector(element, _)) = (position, source.kind()) {
                    source = element;
                }
                let index = self.build.resize(index, size, true);
                self.build.binary_with(Op::IMul, index, self.symbols.module.stride_of(source))
            };
            total = self.build.binary(Op::IAdd, total, step);
        }
        total
    }
}

/// The index of a struct's field, which may be given once for each lane.
fn field_number(index: Value<'_>) -> u32 {
    index.elements().next().unwrap_or(index).integer().and_then(|number| number.try_into().ok()).unwrap_or(0)
}
