//! How arguments and results are passed.
//!
//! Intel's CPU driver crashes on a call that passes an array or a struct, so those go through memory. Other modules
//! expect LLVM's own aggregates by value, though, so a function with those has an outer form and an inner one.

use rspirv::spirv::{Op, StorageClass};
use smallvec::SmallVec;

use super::Lowering;
use crate::llvm::{Function, Instruction, Value};
use crate::spirv::build::functions::Declared;
use crate::spirv::build::memory::Access;
use crate::spirv::build::types::{Kind, Table, Ty};
use crate::spirv::build::{Builder, Val};
use crate::spirv::{Result, library};

/// One form of a function.
#[derive(Clone)]
pub struct Face {
    pub declared: Declared,
    /// The type of the result, if that goes to an address. The address follows the function's own parameters.
    pub stored_result: Option<Ty>,
    /// Whether the last parameter is the flag that says that the work-item has ended.
    pub takes_exit: bool,
}

/// What a function of LLVM's becomes.
pub struct Head {
    /// The function as other modules and the host see it.
    pub outer: Face,
    /// Where its code is, if this module calls it in a way of its own. The outer one then only passes the call on.
    pub inner: Option<Face>,
    /// Whether it has callers that do not know it: in other modules, or through a pointer.
    pub is_open: bool,
}

impl Head {
    pub fn body(&self) -> &Face {
        self.inner.as_ref().unwrap_or(&self.outer)
    }
}

impl Face {
    fn new(
        build: &mut Builder<'_, '_>,
        result: Ty,
        parameters: &[Ty],
        takes_exit: bool,
        is_stored: impl Fn(&Table, Ty) -> bool,
    ) -> Self {
        let types = &mut *build.types;
        let stored_result = Some(result).filter(|&ty| is_stored(types, ty));
        let exit = takes_exit.then(|| types.int(32));
        let own = parameters.iter().map(|&ty| (ty, is_stored(types, ty)));
        let all: Vec<_> = own.chain(stored_result.into_iter().chain(exit).map(|ty| (ty, true))).collect();
        let passed = |(ty, is_stored)| if is_stored { types.pointer(StorageClass::Function, ty) } else { ty };
        let parameters = all.into_iter().map(passed).collect();
        let result = if stored_result.is_some() { types.get(Kind::Void) } else { result };
        Self { declared: Declared { id: 0, result, parameters }, stored_result, takes_exit }
    }

    /// The form that other modules expect: only what SPIR-V lacks goes through memory.
    pub fn outer(build: &mut Builder<'_, '_>, result: Ty, parameters: &[Ty]) -> Self {
        Self::new(build, result, parameters, false, |types, ty| types.is_composite(ty) && !types.is_exact(ty))
    }

    fn numbered(mut self, build: &mut Builder<'_, '_>) -> Self {
        self.declared.id = build.writer.id();
        self
    }

    /// The number of the function's own parameters.
    pub fn own_count(&self) -> usize {
        self.declared.parameters.len() - usize::from(self.stored_result.is_some()) - usize::from(self.takes_exit)
    }

    /// Calls it, and gives the result as a value. Without an exit flag, it gets one that nothing looks at.
    pub fn call(&self, build: &mut Builder<'_, '_>, arguments: &[Val], exit: Option<Val>) -> Val {
        self.call_by(build, arguments, exit, |build, passed| build.call(self.declared.id, self.declared.result, passed))
    }

    /// The same, where `call` makes the instruction.
    pub fn call_by(
        &self,
        build: &mut Builder<'_, '_>,
        arguments: &[Val],
        exit: Option<Val>,
        call: impl FnOnce(&mut Builder<'_, '_>, &[Val]) -> Val,
    ) -> Val {
        let pass = |(&argument, &ty): (&Val, &Ty)| {
            if argument.ty == ty {
                return argument;
            }
            let slot = build.local_variable(argument.ty, None);
            build.push(Op::Store, &[slot.id, argument.id]);
            slot
        };
        let mut arguments: SmallVec<[Val; 8]> = arguments.iter().zip(&self.declared.parameters).map(pass).collect();
        let slot = self.stored_result.map(|ty| build.local_variable(ty, None));
        arguments.extend(slot);
        arguments.extend(self.takes_exit.then(|| exit.unwrap_or_else(|| super::traps::new_exit_flag(build))));
        let result = call(build, &arguments);
        slot.zip(self.stored_result).map_or(result, |(slot, ty)| build.emit(Op::Load, ty, &[slot.id]))
    }

    /// Stores the result if it goes to an address, or else gives it back to be returned.
    pub fn deliver(&self, build: &mut Builder<'_, '_>, parameters: &[Val], result: Val) -> Option<Val> {
        match self.stored_result {
            Some(_) => {
                build.push(Op::Store, &[parameters[self.own_count()].id, result.id]);
                None
            }
            None => Some(result),
        }
    }
}

impl<'m> Lowering<'m, '_, '_> {
    pub(super) fn head(&mut self, function: Function<'m>, result: Ty, parameters: Vec<Ty>, is_open: bool) -> Head {
        let build = &mut self.build;
        let is_stored = |types: &Table, ty| types.is_composite(ty) && !function.is_kernel();
        let outer = Face::outer(build, result, &parameters).numbered(build);
        let inner = Face::new(build, result, &parameters, self.survey.trapping.contains(&function), is_stored);
        let is_called = || !function.global().is_declaration() && function.calls().next().is_some();
        let differs = inner.declared.parameters != outer.declared.parameters;
        Head { outer, inner: (differs && is_called()).then(|| inner.numbered(build)), is_open }
    }

    /// A call's arguments, as [`Face::call`] takes them.
    pub(super) fn arguments(&mut self, call: Instruction<'m>, face: &Face) -> Result<SmallVec<[Val; 8]>> {
        call.arguments().zip(&face.declared.parameters).map(|(argument, &ty)| self.argument(argument, ty)).collect()
    }

    fn argument(&mut self, source: Value<'m>, ty: Ty) -> Result<Val> {
        if source.ty().is_pointer() {
            return self.operand_as(source, ty);
        }
        let value = self.operand(source)?;
        if value.ty != ty && self.build.types.kind(ty) == Kind::Opaque(Op::TypeSampler) {
            return library::images::sampler(&mut self.build, value);
        }
        // A kernel takes the bytes.
        let Some(bytes) = self.build.types.pointee(ty).filter(|&pointee| pointee != value.ty) else { return Ok(value) };
        let slot = self.build.local_variable(bytes, None);
        self.write(slot, (source.ty(), value), Access::aligned(1)).map(|()| slot)
    }

    /// A parameter's value, from the form that it was passed in.
    pub(super) fn receive(&mut self, function: Function<'m>, source: Value<'m>, passed: Val) -> Result<Val> {
        let ty = if source.ty().is_pointer() { passed.ty } else { self.ty(source.ty())? };
        let value = match self.build.types.pointee(passed.ty).filter(|_| passed.ty != ty) {
            Some(pointee) if pointee == ty => self.build.emit(Op::Load, ty, &[passed.id]),
            Some(_) => self.read(passed, (source.ty(), ty), Access::aligned(1))?,
            None => passed,
        };
        let is_open = function.is_kernel() || self.frame.head.as_ref().is_some_and(|head| head.is_open);
        if is_open { self.admit(source, value) } else { Ok(value) }
    }

    /// Returns from the function that is being written.
    pub(super) fn leave(&mut self, result: Option<Val>) {
        let result = match (result, &self.frame.head) {
            (Some(result), Some(head)) => head.body().deliver(&mut self.build, &self.frame.parameters, result),
            _ => result,
        };
        match self.frame.end {
            Some(end) => self.build.push(Op::Branch, &[end]),
            None => self.build.return_with(result),
        }
    }
}
