//! Stack slots, loads, stores, address arithmetic and block copies.

use rspirv::spirv::{Capability, Decoration, Op, StorageClass};
use smallvec::smallvec;

use super::Lowering;
use crate::llvm::{Instruction, Module, Type, TypeKind, Value, ValueKind};
use crate::spirv::build::Val;
use crate::spirv::build::arithmetic::Ids;
use crate::spirv::build::memory::Access;
use crate::spirv::build::types::{Form, Kind, Ty};
use crate::spirv::{Refusal, Result};
use crate::survey;

impl<'m> Lowering<'m, '_, '_> {
    pub(super) fn alloca(&mut self, alloca: Instruction<'m>) -> Result<Val> {
        let source = alloca.element_type().ok_or_else(|| Refusal::unsupported("this alloca"))?;
        let ty = match self.symbols.handles.get(&alloca.value()) {
            Some(&handle) if source.is_pointer() => self.build.handle_type(handle),
            _ => self.storage_type(source)?,
        };
        if alloca.value().ty().kind() != TypeKind::Pointer(0) {
            return Err(Refusal::unsupported("an alloca outside the private address space"));
        }
        let variable = match alloca.operand(0).integer() {
            Some(..=1) => self.build.local_variable(ty, None),
            None if survey::is_dynamic(alloca, &self.survey.callees) => {
                self.build.writer.require(Capability::VariableLengthArrayINTEL)?;
                let (count, pointer) =
                    (self.operand(alloca.operand(0))?, self.build.types.pointer(StorageClass::Function, ty));
                self.build.emit(Op::VariableLengthArrayINTEL, pointer, &[count.id])
            }
            count => {
                let kind = match count {
                    Some(count) => Kind::Array(ty, count),
                    None => Kind::SpecializedArray(ty, self.operand(alloca.operand(0))?.id),
                };
                let array = self.build.types.get(kind);
                self.build.local_variable(array, None)
            }
        };
        let alignment = alloca.alignment().unwrap_or(1);
        if !self.is_own_alignment((source, ty), alignment) {
            self.build.writer.decorate(variable.id, Decoration::Alignment, &[alignment]);
        }
        Ok(variable)
    }

    /// Whether it is what readers assume for a number, a vector or a pointer.
    fn is_own_alignment(&self, (source, ty): (Type<'m>, Ty), alignment: u32) -> bool {
        let is_plain =
            matches!(self.build.types.kind(ty), Kind::Int(_) | Kind::Float(_) | Kind::Vector(..) | Kind::Pointer(..));
        is_plain
            && self.build.types.form(ty) == Form::Native
            && self.symbols.module.stride_of(source) == alignment.into()
    }

    /// Leaves out the operands of a plain access to a stack slot. Debug builds have thousands of those.
    fn briefly(&self, access: Access, address: Value<'m>, accessed: (Type<'m>, Ty)) -> Access {
        let is_plain = access == Access::aligned(access.alignment) && address.is_alloca();
        if is_plain && self.is_own_alignment(accessed, access.alignment) { Access::default() } else { access }
    }

    /// Whether the function of `instruction` has a variable-length array.
    pub(super) fn grows_stack(&mut self, instruction: Instruction<'m>) -> bool {
        let is_dynamic =
            |other: Instruction<'m>| other.value().is_alloca() && survey::is_dynamic(other, &self.survey.callees);
        let find = || instruction.block().is_some_and(|block| block.function().instructions().any(is_dynamic));
        *self.frame.grows_stack.get_or_insert_with(find)
    }

    pub(super) fn load(&mut self, load: Instruction<'m>) -> Result<Val> {
        let (pointer, ty) = (self.operand(load.operand(0))?, self.type_of(load.value())?);
        if load.ordering().is_some() {
            return self.atomic_load(load, pointer, ty);
        }
        let mut access = self.access_of(load);
        access.is_volatile |= self.survey.frozen.distrusts(load.value());
        let accessed = (load.value().ty(), ty);
        self.read(pointer, accessed, self.briefly(access, load.operand(0), accessed))
    }

    /// Loads a value of any type, which is given both as LLVM's and as the builder's.
    pub(super) fn read(&mut self, pointer: Val, (source, ty): (Type<'m>, Ty), access: Access) -> Result<Val> {
        if !self.build.types.is_aggregate(ty) || self.build.types.is_exact(ty) {
            return self.build.load(pointer, ty, access);
        }
        let mut members = Vec::new();
        for (ty, (source, offset)) in self.build.types.members(ty)?.into_iter().zip(layout(self.symbols.module, source))
        {
            let pointer = self.build.offset(pointer, offset)?;
            members.push(self.read(pointer, (source, ty), access.at(offset))?);
        }
        Ok(self.build.compose(ty, &members))
    }

    /// Stores a value of any type, which is `source` in LLVM.
    pub(super) fn write(&mut self, pointer: Val, (source, value): (Type<'m>, Val), access: Access) -> Result<()> {
        if !self.build.types.is_aggregate(value.ty) || self.build.types.is_exact(value.ty) {
            return self.build.store(pointer, value, access);
        }
        for (member, (source, offset)) in
            self.build.members(value)?.into_iter().zip(layout(self.symbols.module, source))
        {
            let pointer = self.build.offset(pointer, offset)?;
            self.write(pointer, (source, member), access.at(offset))?;
        }
        Ok(())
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
        let access = self.access_of(store);
        self.write(pointer, (source.ty(), value), self.briefly(access, store.operand(1), (source.ty(), value.ty)))
    }

    fn can_become(&mut self, pointer: Value<'m>, ty: Ty) -> Result<bool> {
        let own = self.type_of(pointer)?;
        Ok(match self.build.types.kind(ty) {
            Kind::Pointer(class, _) => self.build.types.storage_class(own) == Some(class),
            Kind::Opaque(Op::TypeEvent | Op::TypeDeviceEvent) => pointer.kind() == ValueKind::Zero,
            _ => false,
        })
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
        let is_in_bounds = gep.is_in_bounds() && !self.survey.frozen.contains(gep.value());
        let op = if is_in_bounds { Op::InBoundsPtrAccessChain } else { Op::PtrAccessChain };
        let mut ty = self.ty(source)?;
        // Intel's reader makes an unknown call of a step from a matrix, so a use that only debug info needs is left out.
        let is_idle = matches!(self.build.types.kind(ty), Kind::Matrix(..)) && gep.value().users().next().is_none();
        if indices.is_empty() || is_idle {
            return Ok(*base);
        }
        if !self.build.types.is_exact(ty) {
            let offset = self.byte_offset(gep, source, indices);
            let base = self.build.as_bytes(*base)?;
            return Ok(self.build.emit(op, base.ty, &[base.id, offset.id]));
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

/// The type and the offset of each member of an array or a struct.
pub fn layout<'m>(module: Module<'m>, aggregate: Type<'m>) -> impl Iterator<Item = (Type<'m>, u64)> {
    (0..=u32::MAX).map_while(move |index| match aggregate.kind() {
        TypeKind::Array(element, _) | TypeKind::Vector(element, _) => {
            Some((element, u64::from(index).checked_mul(module.stride_of(element))?))
        }
        _ => Some((aggregate.field(index)?, module.offset_of(aggregate, index))),
    })
}
