//! Stack slots, loads, stores, address arithmetic and block copies.

use rspirv::spirv::{Decoration, FunctionControl, MemoryAccess, Op, StorageClass};
use smallvec::smallvec;

use super::arithmetic::Ids;
use super::globals::Origin;
use super::signatures::Declared;
use super::types::{Form, Kind, Ty};
use super::writer::Id;
use super::{Generator, Refusal, Result, Val};
use crate::llvm::{Instruction, Type, TypeKind, Value, ValueKind};

/// The most bytes that go through a temporary or a constant, before a loop takes over.
const MAX_INLINE_BYTES: u64 = 1024;

/// The loops that stand in for `memset` and `memmove`, one for each list of parameter types.
#[derive(Default)]
pub struct Helpers {
    loops: Vec<Declared>,
    /// Constant runs of one byte, by the byte and the length.
    runs: rustc_hash::FxHashMap<(u64, u64), Val>,
}

impl<'m> Generator<'m, '_> {
    pub(super) fn alloca(&mut self, alloca: Instruction<'m>) -> Result<Val> {
        let count = alloca.operand(0).integer().ok_or_else(|| Refusal::unsupported("variable-length arrays"))?;
        let source = alloca.element_type().ok_or_else(|| Refusal::unsupported("this alloca"))?;
        let mut ty = match self.handles.get(&alloca.value()) {
            Some(&handle) if source.is_pointer() => self.handle_type(handle),
            _ => self.storage_type(source)?,
        };
        if count > 1 {
            ty = self.types.get(Kind::Array(ty, count));
        }
        if alloca.value().ty().kind() != TypeKind::Pointer(0) {
            return Err(Refusal::unsupported("an alloca outside the private address space"));
        }
        let variable = self.local_variable(ty, None);
        self.writer.decorate(variable.id, Decoration::Alignment, &[alloca.alignment().unwrap_or(1)]);
        Ok(variable)
    }

    /// Whether one load or store of this type touches the bytes that LLVM's does.
    fn is_direct(&self, ty: Ty) -> Result<bool> {
        match (self.types.kind(ty), self.types.form(ty)) {
            (Kind::Array(..) | Kind::Struct(_), _) if !self.types.is_exact(ty) => {
                Err(Refusal::unsupported("a load or store of an aggregate with odd-sized members"))
            }
            (Kind::Vector(element, _), Form::Lanes) => Ok(self.types.form(element) == Form::Native),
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
        let number = self.concatenate(number, &parts);
        Ok(self.reinterpret(number, ty))
    }

    pub(super) fn store(&mut self, store: Instruction<'m>) -> Result<()> {
        let (source, pointer) = (store.operand(0), self.operand(store.operand(1))?);
        let value = match self.types.kind(pointer.ty) {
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
        let number = self.reinterpret(value, number);
        pieces.into_iter().try_for_each(|(ty, offset)| {
            let piece = self.bits_at(number, ty, 8 * offset);
            self.store_to(store, pointer, piece, offset)
        })
    }

    fn can_become(&mut self, pointer: Value<'m>, ty: Ty) -> Result<bool> {
        let own = self.type_of(pointer)?;
        Ok(match self.types.kind(ty) {
            Kind::Pointer(class, _) => self.types.storage_class(own) == Some(class),
            Kind::Opaque(Op::TypeEvent) => pointer.kind() == ValueKind::Zero,
            _ => false,
        })
    }

    /// The integer with the bits of `source`, and the native integers that cover its bytes, with their offsets.
    fn pieces(&mut self, source: Type<'m>) -> (Ty, Vec<(Ty, u32)>) {
        // The type is an integer or a vector within the limits of both.
        let bits = u32::try_from(self.module.bits_of(source)).unwrap_or(u32::MAX);
        let (mut pieces, mut offset) = (Vec::new(), 0);
        while let remaining @ 1.. = bits.div_ceil(8) - offset {
            let bytes = 1 << remaining.min(8).ilog2();
            pieces.push((self.types.int(8 * bytes), offset));
            offset += bytes;
        }
        (self.types.int(bits), pieces)
    }

    /// The operands that address a `ty` at `offset` bytes from `pointer`.
    fn access(&mut self, instruction: Instruction<'m>, mut pointer: Val, ty: Ty, offset: u32) -> Result<(Id, Ids)> {
        let mut alignment = instruction.alignment().unwrap_or(1);
        if offset != 0 {
            alignment = alignment.min(1 << offset.trailing_zeros());
            let offset = self.word(offset);
            pointer = self.advance(pointer, offset, Op::InBoundsPtrAccessChain)?;
        }
        Ok((self.point_to(pointer, ty)?.id, self.memory_operands(instruction, alignment).into_iter().collect()))
    }

    fn load_from(&mut self, load: Instruction<'m>, pointer: Val, ty: Ty, offset: u32) -> Result<Val> {
        let (pointer, mut operands) = self.access(load, pointer, ty, offset)?;
        operands.insert(0, pointer);
        Ok(self.emit(Op::Load, ty, &operands))
    }

    fn store_to(&mut self, store: Instruction<'m>, pointer: Val, value: Val, offset: u32) -> Result<()> {
        let (pointer, operands) = self.access(store, pointer, value.ty, offset)?;
        self.body.code.push_parts(Op::Store, &[pointer, value.id], &operands);
        Ok(())
    }

    pub(super) fn as_bytes(&mut self, pointer: Val) -> Result<Val> {
        let byte = self.types.int(8);
        self.point_to(pointer, byte)
    }

    fn advance(&mut self, pointer: Val, bytes: Val, op: Op) -> Result<Val> {
        let pointer = self.as_bytes(pointer)?;
        Ok(self.emit(op, pointer.ty, &[pointer.id, bytes.id]))
    }

    pub(super) fn element_pointer(&mut self, gep: Instruction<'m>) -> Result<Val> {
        let operands: smallvec::SmallVec<[Val; 4]> =
            gep.operands().map(|operand| self.operand(operand)).collect::<Result<_>>()?;
        let TypeKind::Vector(_, lanes) = gep.value().ty().kind() else { return self.address(gep, &operands) };
        let ty = self.ty(gep.value().ty())?;
        let columns: Vec<_> = operands.into_iter().map(|operand| self.split(operand)).collect();
        let lane = |lane: usize| {
            let row: Vec<_> = columns.iter().map(|column| column[lane.min(column.len() - 1)]).collect();
            self.address(gep, &row).and_then(|address| self.as_bytes(address))
        };
        let addresses: Vec<_> = (0..lanes as usize).map(lane).collect::<Result<_>>()?;
        Ok(self.compose(ty, &addresses))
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
        if !self.types.is_exact(ty) {
            let offset = self.byte_offset(gep, source, indices);
            return self.advance(*base, offset, op);
        }
        let base = self.point_to(*base, ty)?;
        let mut words: Ids = smallvec![base.id];
        for (&index, position) in indices.iter().zip(1..) {
            let mut index = index;
            if position > 1 {
                if let Kind::Struct(_) = self.types.kind(ty) {
                    index = self.word(field_number(gep.operand(position)));
                }
                ty = self
                    .types
                    .member(ty, self.known(index).unwrap_or(0))
                    .ok_or_else(|| Refusal::unsupported("this address"))?;
            }
            if self.types.form(index.ty) != Form::Native {
                let size = self.size_type();
                index = self.resize(index, size, true);
            }
            words.push(index.id);
        }
        let class = self.types.storage_class(base.ty).unwrap_or(StorageClass::Function);
        let pointer = self.types.pointer(class, ty);
        Ok(self.emit(op, pointer, &words))
    }

    /// The distance that a `getelementptr` covers, for a type that SPIR-V would lay out differently.
    fn byte_offset(&mut self, gep: Instruction<'m>, mut source: Type<'m>, indices: &[Val]) -> Val {
        let size = self.size_type();
        let mut total = self.int(size, 0);
        for (&index, position) in indices.iter().zip(1..) {
            let step = if position > 1 && source.kind() == TypeKind::Struct {
                let field = field_number(gep.operand(position));
                let offset = self.module.offset_of(source, field);
                source = source.field(field).unwrap_or(source);
                self.int(size, offset)
            } else {
                if let (2.., TypeKind::Array(element, _) | TypeKind::Vector(element, _)) = (position, source.kind()) {
                    source = element;
                }
                let index = self.resize(index, size, true);
                self.binary_with(Op::IMul, index, self.module.stride_of(source))
            };
            total = self.binary(Op::IAdd, total, step);
        }
        total
    }

    /// `llvm.memcpy`, and with `may_overlap` `llvm.memmove`.
    pub(super) fn copy_memory(
        &mut self,
        call: Instruction<'m>,
        [target, source, length]: [Val; 3],
        may_overlap: bool,
    ) -> Result<()> {
        use StorageClass::{Generic, UniformConstant};
        let classes = [target, source].map(|pointer| self.types.storage_class(pointer.ty));
        let shared = match classes {
            _ if !may_overlap || classes[1] == Some(UniformConstant) => None,
            [first, second] if first == second => first,
            _ => classes.contains(&Some(Generic)).then_some(Generic),
        };
        match (shared, self.known(length)) {
            (None, _) | (_, Some(0)) => self.copy_sized(call, 2, [target, source, length]),
            (_, Some(bytes @ ..=MAX_INLINE_BYTES)) => {
                let ty = self.bytes_type(bytes);
                let temporary = self.local_variable(ty, None);
                self.writer.decorate(temporary.id, Decoration::Alignment, &[copy_alignment(call, 2)]);
                self.copy_sized(call, 2, [temporary, source, length]);
                self.copy_sized(call, 2, [target, temporary, length]);
            }
            (Some(class), _) => {
                let [target, source] = [target, source].map(|pointer| self.move_to(pointer, class));
                let (target, source) = (self.as_bytes(target)?, self.as_bytes(source)?);
                self.call_loop([target, source, length]);
            }
        }
        Ok(())
    }

    /// `llvm.memset`. Optimizers turn the copy of a constant run, and the loop, back into one.
    pub(super) fn set_memory(&mut self, call: Instruction<'m>, [target, byte, length]: [Val; 3]) -> Result<()> {
        let run =
            self.known(byte).zip(self.known(length)).filter(|&(byte, length)| byte == 0 || length <= MAX_INLINE_BYTES);
        match run {
            Some((_, 0)) => {}
            Some(key @ (value, bytes)) if bytes <= 64 * MAX_INLINE_BYTES => {
                let source =
                    self.helpers.runs.get(&key).copied().unwrap_or_else(|| self.constant_run(byte, value == 0, bytes));
                self.helpers.runs.insert(key, source);
                self.copy_sized(call, 1, [target, source, length]);
            }
            _ => {
                let target = self.as_bytes(target)?;
                self.call_loop([target, byte, length]);
            }
        }
        Ok(())
    }

    fn constant_run(&mut self, byte: Val, is_zero: bool, length: u64) -> Val {
        let ty = self.bytes_type(length);
        let content =
            if is_zero { self.null(ty) } else { self.composite(ty, &(0..length).map(|_| byte).collect::<Vec<_>>()) };
        let pointer = self.types.pointer(StorageClass::UniformConstant, ty);
        let variable = self.declare_variable(pointer, StorageClass::UniformConstant, Some(content), Origin::Helper);
        self.writer.decorate(variable.id, Decoration::Constant, &[]);
        self.writer.decorate(variable.id, Decoration::Alignment, &[MAX_ALIGNMENT]);
        variable
    }

    fn copy_sized(&mut self, call: Instruction<'m>, pointers: u32, [target, source, length]: [Val; 3]) {
        if self.known(length) != Some(0) {
            let mut access = MemoryAccess::ALIGNED;
            access.set(MemoryAccess::VOLATILE, call.arguments().nth(3).and_then(Value::integer) == Some(1));
            self.body.code.push(
                Op::CopyMemorySized,
                &[target.id, source.id, length.id, access.bits(), copy_alignment(call, pointers)],
            );
        }
    }

    fn call_loop(&mut self, arguments: [Val; 3]) {
        let (parameters, void) = (arguments.map(|argument| argument.ty).to_vec(), self.types.get(Kind::Void));
        let id = self
            .helpers
            .loops
            .iter()
            .find(|helper| helper.parameters == parameters)
            .map(|helper| helper.id)
            .unwrap_or_else(|| {
                let id = self.writer.id();
                self.helpers.loops.push(Declared { id, result: void, parameters });
                id
            });
        self.emit(Op::FunctionCall, void, &[id, arguments[0].id, arguments[1].id, arguments[2].id]);
    }

    pub(super) fn define_helpers(&mut self) -> Result<()> {
        std::mem::take(&mut self.helpers.loops).iter().try_for_each(|helper| self.define_loop(helper))
    }

    /// A loop that stores one byte a turn: the second parameter, or the bytes that it points to.
    fn define_loop(&mut self, helper: &Declared) -> Result<()> {
        let (head, parameters) = self.bare_head(helper, FunctionControl::INLINE);
        let [target, source, length] = [parameters[0], parameters[1], parameters[2]];
        let [entry, header, body, exit, next] = [(); 5].map(|()| self.writer.id());
        let is_move = self.types.storage_class(source.ty).is_some();
        let (zero, one) = (self.int(length.ty, 0), self.int(length.ty, 1));
        self.body.code.push(Op::Branch, &[header]);

        self.body.code.push(Op::Label, &[header]);
        let done = self.emit(Op::Phi, length.ty, &[zero.id, entry, next, body]);
        let has_more = self.compare(Op::ULessThan, done, length);
        self.body.code.push(Op::BranchConditional, &[has_more.id, body, exit]);

        self.body.code.push(Op::Label, &[body]);
        let length_type = self.type_id(length.ty);
        self.body.code.push(Op::IAdd, &[length_type, next, done.id, one.id]);
        let (mut offset, mut byte) = (done, source);
        if is_move {
            let (to, from) = (self.address_of(target), self.address_of(source));
            let runs_backward = self.compare(Op::UGreaterThan, to, from);
            let from_end = self.binary(Op::ISub, length, Val { id: next, ty: length.ty });
            offset = self.select(runs_backward, from_end, done);
            let (place, byte_type) = (self.advance(source, offset, Op::InBoundsPtrAccessChain)?, self.types.int(8));
            byte = self.emit(Op::Load, byte_type, &[place.id]);
        }
        let place = self.advance(target, offset, Op::InBoundsPtrAccessChain)?;
        self.body.code.push(Op::Store, &[place.id, byte.id]);
        self.body.code.push(Op::Branch, &[header]);

        self.body.code.push(Op::Label, &[exit]);
        self.body.code.push(Op::Return, &[]);
        self.end_function(head, entry)
    }
}

/// The most that a copy claims, and so what a constant run must have.
const MAX_ALIGNMENT: u32 = 16;

/// The alignment that a call's first `pointers` arguments all have.
fn copy_alignment(call: Instruction<'_>, pointers: u32) -> u32 {
    let alignment = |index| call.argument_alignment(index).and_then(|alignment| alignment.try_into().ok()).unwrap_or(1);
    (0..pointers).map(alignment).fold(MAX_ALIGNMENT, u32::min)
}

/// The index of a struct's field, which may be given once for each lane.
fn field_number(index: Value<'_>) -> u32 {
    index.elements().next().unwrap_or(index).integer().and_then(|number| number.try_into().ok()).unwrap_or(0)
}
