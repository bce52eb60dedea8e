//! Addresses and block copies.

use rspirv::spirv::{Decoration, FunctionControl, MemoryAccess, Op, StorageClass};

use super::functions::Declared;
use super::types::Kind;
use super::variables::Origin;
use super::{Builder, Val};
use crate::spirv::Result;
use crate::spirv::section::Section;

/// The most bytes that go through a temporary or a constant, before a loop takes over.
const MAX_INLINE_BYTES: u64 = 1024;

/// How memory is read or written.
#[derive(Clone, Copy)]
pub struct Access {
    pub alignment: u32,
    pub is_volatile: bool,
}

/// The loops that stand in for `memset` and `memmove`, one for each list of parameter types.
#[derive(Default)]
pub struct Helpers {
    loops: Vec<Declared>,
    /// Constant runs of one byte, by the byte and the length.
    runs: rustc_hash::FxHashMap<(u64, u64), Val>,
}

/// The most that a copy claims, and so what a constant run must have.
pub const MAX_ALIGNMENT: u32 = 16;

impl Builder<'_, '_> {
    pub fn as_bytes(&mut self, pointer: Val) -> Result<Val> {
        let byte = self.types.int(8);
        self.point_to(pointer, byte)
    }

    pub fn advance(&mut self, pointer: Val, bytes: Val, op: Op) -> Result<Val> {
        let pointer = self.as_bytes(pointer)?;
        Ok(self.emit(op, pointer.ty, &[pointer.id, bytes.id]))
    }

    /// `llvm.memcpy`, and with `may_overlap` `llvm.memmove`.
    pub fn copy_memory(&mut self, access: Access, [target, source, length]: [Val; 3], may_overlap: bool) -> Result<()> {
        use StorageClass::{Generic, UniformConstant};
        let classes = [target, source].map(|pointer| self.types.storage_class(pointer.ty));
        let shared = match classes {
            _ if !may_overlap || classes[1] == Some(UniformConstant) => None,
            [first, second] if first == second => first,
            _ => classes.contains(&Some(Generic)).then_some(Generic),
        };
        match (shared, self.known(length)) {
            (None, _) | (_, Some(0)) => self.copy_sized(access, [target, source, length]),
            (_, Some(bytes @ ..=MAX_INLINE_BYTES)) => {
                let ty = self.bytes_type(bytes);
                let temporary = self.local_variable(ty, None);
                self.writer.decorate(temporary.id, Decoration::Alignment, &[access.alignment]);
                self.copy_sized(access, [temporary, source, length]);
                self.copy_sized(access, [target, temporary, length]);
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
    pub fn set_memory(&mut self, access: Access, [target, byte, length]: [Val; 3]) -> Result<()> {
        let run =
            self.known(byte).zip(self.known(length)).filter(|&(byte, length)| byte == 0 || length <= MAX_INLINE_BYTES);
        match run {
            Some((_, 0)) => {}
            Some(key @ (value, bytes)) if bytes <= 64 * MAX_INLINE_BYTES => {
                let source = self
                    .pool
                    .helpers
                    .runs
                    .get(&key)
                    .copied()
                    .unwrap_or_else(|| self.constant_run(byte, value == 0, bytes));
                self.pool.helpers.runs.insert(key, source);
                self.copy_sized(access, [target, source, length]);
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

    fn copy_sized(&mut self, Access { alignment, is_volatile }: Access, [target, source, length]: [Val; 3]) {
        if self.known(length) != Some(0) {
            let mut access = MemoryAccess::ALIGNED;
            access.set(MemoryAccess::VOLATILE, is_volatile);
            self.push(Op::CopyMemorySized, &[target.id, source.id, length.id, access.bits(), alignment]);
        }
    }

    fn call_loop(&mut self, arguments: [Val; 3]) {
        let (parameters, void) = (arguments.map(|argument| argument.ty).to_vec(), self.types.get(Kind::Void));
        let id = self
            .pool
            .helpers
            .loops
            .iter()
            .find(|helper| helper.parameters == parameters)
            .map(|helper| helper.id)
            .unwrap_or_else(|| {
                let id = self.writer.id();
                self.pool.helpers.loops.push(Declared { id, result: void, parameters });
                id
            });
        self.emit(Op::FunctionCall, void, &[id, arguments[0].id, arguments[1].id, arguments[2].id]);
    }

    pub fn define_helpers(&mut self) -> Result<()> {
        std::mem::take(&mut self.pool.helpers.loops).iter().try_for_each(|helper| self.define_loop(helper))
    }

    /// A loop that stores one byte a turn: the second parameter, or the bytes that it points to.
    fn define_loop(&mut self, helper: &Declared) -> Result<()> {
        let (head, parameters) = self.bare_head(helper, FunctionControl::INLINE);
        let [target, source, length] = [parameters[0], parameters[1], parameters[2]];
        let [entry, header, body, exit, next] = [(); 5].map(|()| self.writer.id());
        let is_move = self.types.storage_class(source.ty).is_some();
        let (zero, one) = (self.int(length.ty, 0), self.int(length.ty, 1));
        self.push(Op::Branch, &[header]);

        self.push(Op::Label, &[header]);
        let done = self.emit(Op::Phi, length.ty, &[zero.id, entry, next, body]);
        let has_more = self.compare(Op::ULessThan, done, length);
        self.push(Op::BranchConditional, &[has_more.id, body, exit]);

        self.push(Op::Label, &[body]);
        let length_type = self.type_id(length.ty);
        self.push(Op::IAdd, &[length_type, next, done.id, one.id]);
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
        self.push(Op::Store, &[place.id, byte.id]);
        self.push(Op::Branch, &[header]);

        self.push(Op::Label, &[exit]);
        self.push(Op::Return, &[]);
        self.end_function(head, entry, &mut Section::default())
    }
}
