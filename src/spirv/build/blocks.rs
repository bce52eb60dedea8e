//! Copying and filling blocks of memory.

use rspirv::spirv::{Decoration, MemoryAccess, Op, StorageClass};

use super::functions::Job;
use super::memory::Access;
use super::types::{Form, Kind};
use super::variables::Origin;
use super::{Builder, Val};
use crate::spirv::Result;

/// The most bytes that go through a temporary or a constant, before a loop takes over.
const MAX_INLINE_BYTES: u64 = 1024;
/// The most that a copy claims, and so what a constant run must have.
pub const MAX_ALIGNMENT: u32 = 16;

impl Builder<'_, '_> {
    /// `llvm.memcpy`, and with `may_overlap` `llvm.memmove`.
    pub fn copy_memory(&mut self, access: Access, [target, source, length]: [Val; 3], may_overlap: bool) -> Result<()> {
        use StorageClass::{Generic, UniformConstant};
        let length = self.as_size(length);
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
                self.call_loop(access, [target, source, length]);
            }
        }
        Ok(())
    }

    /// `llvm.memset`. Optimizers turn the copy of a constant run, and the loop, back into one.
    pub fn set_memory(&mut self, access: Access, [target, byte, length]: [Val; 3]) -> Result<()> {
        let length = self.as_size(length);
        let run =
            self.known(byte).zip(self.known(length)).filter(|&(byte, length)| byte == 0 || length <= MAX_INLINE_BYTES);
        match run {
            Some((_, 0)) => {}
            Some(key @ (value, bytes)) if bytes <= 64 * MAX_INLINE_BYTES => {
                let source =
                    self.pool.runs.get(&key).copied().unwrap_or_else(|| self.constant_run(byte, value == 0, bytes));
                self.pool.runs.insert(key, source);
                self.copy_sized(access, [target, source, length]);
            }
            _ => {
                let target = self.as_bytes(target)?;
                self.call_loop(access, [target, byte, length]);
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

    fn copy_sized(&mut self, Access { alignment, is_volatile, .. }: Access, [target, source, length]: [Val; 3]) {
        if self.known(length) != Some(0) {
            let mut access = MemoryAccess::ALIGNED;
            access.set(MemoryAccess::VOLATILE, is_volatile);
            self.push(Op::CopyMemorySized, &[target.id, source.id, length.id, access.bits(), alignment]);
        }
    }

    /// A length of any width. SPIR-V reads an index as signed, and readers take no odd types.
    fn as_size(&mut self, length: Val) -> Val {
        let size = self.size_type();
        match self.known(length) {
            Some(_) if self.types.form(length.ty) == Form::Native && self.types.bits(length.ty) >= 32 => length,
            Some(bytes) => self.int(size, bytes),
            None => self.resize(length, size, false),
        }
    }

    /// A loop that stores one byte a turn: the second argument, or the bytes that it points to.
    fn call_loop(&mut self, access: Access, [target, source, length]: [Val; 3]) {
        let (access, void, size) = (Access { alignment: 1, ..access }, self.types.get(Kind::Void), self.size_type());
        let length = self.resize(length, size, false);
        self.call_helper(Job::Bytes(access), void, [target, source, length], |build, [target, source, length]| {
            let (zero, has_any) = (build.int(size, 0), build.compare_with(Op::INotEqual, length, 0));
            build.when(has_any, None, |build| {
                build.repeat([zero], |build, [done]| {
                    let next = build.binary_with(Op::IAdd, done, 1);
                    let (mut offset, mut byte) = (done, source);
                    if build.types.storage_class(source.ty).is_some() {
                        let (to, from) = (build.address_of(target), build.address_of(source));
                        let (runs_backward, from_end) =
                            (build.compare(Op::UGreaterThan, to, from), build.binary(Op::ISub, length, next));
                        offset = build.select(runs_backward, from_end, done);
                        let (place, ty) = (build.step(source, offset), build.types.int(8));
                        byte = build.plain_load(place, ty, access);
                    }
                    let place = build.step(target, offset);
                    build.plain_store(place, byte, access);
                    ([next], build.compare(Op::ULessThan, next, length))
                });
                None
            })
        });
    }
}
