//! Global variables, and the built-in variables of work-items.

use rspirv::dr::Operand;
use rspirv::spirv::{BuiltIn, Capability, Decoration, LinkageType, Op, StorageClass};
use rustc_hash::{FxHashMap, FxHashSet};

use super::constants::MAX_CONSTITUENTS;
use super::types::{Kind, Ty, storage_class};
use super::writer::{Id, string_words};
use super::{Generator, Refusal, Result, Val};
use crate::builtins;
use crate::llvm::{Global, Linkage, TypeKind, Value, ValueKind};
use crate::survey::Storage;

#[derive(Clone, Copy)]
pub enum Origin<'m> {
    BuiltIn,
    /// The generator made it.
    Helper,
    Module(Global<'m>),
}

#[derive(Default)]
pub struct Globals<'m> {
    /// Every module-level variable, in order.
    pub variables: Vec<(Id, Origin<'m>)>,
    /// Those that debug records name. LLVM does not count that as a use, and SPIR-V does.
    pub in_records: FxHashSet<Value<'m>>,
    /// The constants that are computed when the module is loaded.
    pub specialized: FxHashSet<Id>,
    /// The variables whose translation has begun.
    begun: FxHashSet<Global<'m>>,
    built_ins: FxHashMap<BuiltIn, Val>,
    /// Where each variable that is [`Storage::Relocated`] is.
    relocated: FxHashMap<Global<'m>, Val>,
}

impl<'m> Generator<'m, '_> {
    /// Defines the module's own variables, and gives each with its id.
    pub(super) fn define_variables(&mut self) -> Result<Vec<(Global<'m>, Id)>> {
        let is_defined = |global: &Global<'m>| Storage::of(*global) == Storage::Variable;
        let mut variables = Vec::new();
        let mut seen = FxHashSet::default();
        for root in self.module.variables().filter(is_defined) {
            // Variables that name each other can form a long chain, so their order is found without recursion.
            let mut pending = vec![(root.value(), false)];
            while let Some((value, is_ready)) = pending.pop() {
                let global =
                    if let ValueKind::Variable(global) = value.kind() { Some(global).filter(is_defined) } else { None };
                if let Some(global) = global.filter(|_| is_ready) {
                    variables.push((global, self.operand(value).map_err(|refusal| refusal.at(value, None))?.id));
                } else if seen.insert(value) {
                    pending.extend(global.map(|_| (value, true)));
                    pending.extend(references(value).map(|reference| (reference, false)));
                }
            }
        }
        Ok(variables)
    }

    pub(super) fn variable(&mut self, global: Global<'m>) -> Result<Val> {
        let storage = Storage::of(global);
        if storage == Storage::Copied {
            return self.local_copy(global);
        }
        let value = global.value();
        let TypeKind::Pointer(space) = value.ty().kind() else { return Err(Refusal::unsupported("this global")) };
        if let Some(&variable) = self.globals.relocated.get(&global) {
            return Ok(self.move_to(variable, StorageClass::Generic));
        }
        let class = if storage == Storage::Relocated { StorageClass::CrossWorkgroup } else { storage_class(space)? };
        if class == StorageClass::Generic {
            return Err(Refusal::unsupported("a global variable in the generic address space"));
        }
        if !self.globals.begun.insert(global) {
            return Err(Refusal::unsupported("a global variable whose initializer leads back to itself"));
        }
        let (ty, initializer) = self.contents(global, class)?;
        let pointer = self.types.pointer(class, ty);
        let variable = self.declare_variable(pointer, class, initializer, Origin::Module(global));
        if storage == Storage::Relocated {
            self.globals.relocated.insert(global, variable);
        } else {
            self.constants.insert(value, variable);
        }

        self.writer.name(variable.id, value.name());
        self.link(variable.id, global);
        if global.is_constant() {
            self.writer.decorate(variable.id, Decoration::Constant, &[]);
        }
        if global.alignment() != 0 {
            self.writer.decorate(variable.id, Decoration::Alignment, &[global.alignment()]);
        }
        self.copy_decorations(variable.id, value.attachment("spirv.Decorations"))?;
        Ok(if storage == Storage::Relocated { self.move_to(variable, StorageClass::Generic) } else { variable })
    }

    pub(super) fn declare_variable(
        &mut self,
        pointer: Ty,
        class: StorageClass,
        initializer: Option<Val>,
        origin: Origin<'m>,
    ) -> Val {
        let (type_id, id) = (self.type_id(pointer), self.writer.id());
        let initializer = initializer.map(|initializer| initializer.id);
        self.writer.globals.push_parts(Op::Variable, &[type_id, id, class as u32], initializer.as_slice());
        self.globals.variables.push((id, origin));
        Val { id, ty: pointer }
    }

    /// The type that a variable holds, and its initializer.
    fn contents(&mut self, global: Global<'m>, class: StorageClass) -> Result<(Ty, Option<Val>)> {
        let ty = self.storage_type(global.value_type())?;
        let Some(source) = global.initializer() else { return Ok((ty, None)) };
        let was_in_initializer = std::mem::replace(&mut self.in_initializer, true);
        let initializer = match source.kind() {
            ValueKind::Undefined if class == StorageClass::Workgroup => Ok(None),
            ValueKind::Undefined | ValueKind::Zero => Ok(Some(self.null(ty))),
            _ => self.initializer(source).map(Some),
        };
        self.in_initializer = was_in_initializer;
        initializer.map(|initializer| (initializer.map_or(ty, |initializer| initializer.ty), initializer))
    }

    /// A constant with the memory image of `source`. Users cast the variable's address, so its type is free.
    fn initializer(&mut self, source: Value<'m>) -> Result<Val> {
        let ty = self.ty(source.ty())?;
        match self.types.kind(ty) {
            _ if !self.types.is_exact(ty) => {
                Err(Refusal::unsupported(format!("a global variable of the type {}", source.ty())))
            }
            // One instruction cannot list a long table, so it becomes a struct of shorter ones.
            Kind::Array(element, length) if length > MAX_CONSTITUENTS as u64 => {
                let members = self.members_of(source, ty)?;
                let run = |run: &[Val]| {
                    let ty = self.types.get(Kind::Array(element, run.len() as u64));
                    self.composite(ty, run)
                };
                let runs: Vec<_> = members.chunks(MAX_CONSTITUENTS).map(run).collect();
                let ty = self.types.structure(runs.iter().map(|run| run.ty).collect(), None);
                Ok(self.composite(ty, &runs))
            }
            _ => self.constituent(source, ty),
        }
    }

    /// Gives a symbol its linkage.
    pub(super) fn link(&mut self, id: Id, global: Global<'m>) {
        let linkage = match global.linkage() {
            _ if global.is_declaration() => LinkageType::Import,
            Linkage::Local | Linkage::AvailableExternally => return,
            Linkage::LinkOnce if self.writer.try_extension("SPV_KHR_linkonce_odr", None) => LinkageType::LinkOnceODR,
            Linkage::LinkOnce | Linkage::External => LinkageType::Export,
        };
        self.decorate_linkage(id, &String::from_utf8_lossy(global.value().name()), linkage);
    }

    fn decorate_linkage(&mut self, id: Id, name: &str, linkage: LinkageType) {
        let mut operands = string_words(name);
        operands.push(linkage as u32);
        self.writer.declare(Capability::Linkage);
        self.writer.decorate(id, Decoration::LinkageAttributes, &operands);
    }

    /// A function's own copy of a private constant or of a built-in variable. Optimizers remove it again.
    fn local_copy(&mut self, global: Global<'m>) -> Result<Val> {
        let built_in = builtins::variable(global.value().name());
        if self.in_initializer || built_in.is_none() && !global.is_constant() {
            return Err(Refusal::unsupported("a global variable in the private address space"));
        }
        let (ty, initializer) = self.contents(global, StorageClass::Function)?;
        let copy = self.local_variable(ty, initializer);
        if let Some(built_in) = built_in {
            std::mem::swap(&mut self.body.code, &mut self.body.prologue);
            let value = self.read_built_in(built_in, ty);
            value.iter().for_each(|value| self.body.code.push(Op::Store, &[copy.id, value.id]));
            std::mem::swap(&mut self.body.code, &mut self.body.prologue);
            value?;
        }
        self.body.locals.insert(global.value(), copy);
        Ok(copy)
    }

    /// Loads a built-in variable, which has the type `ty`.
    pub(super) fn read_built_in(&mut self, built_in: BuiltIn, ty: Ty) -> Result<Val> {
        let pointer = self.types.pointer(StorageClass::Input, ty);
        let variable = match self.globals.built_ins.get(&built_in) {
            Some(variable) if variable.ty == pointer => *variable,
            Some(_) => return Err(Refusal::unsupported(format!("the built-in {built_in:?} with two different types"))),
            None => {
                let mut capabilities = Operand::BuiltIn(built_in).required_capabilities();
                capabilities.retain(|&capability| capability != Capability::SubgroupBallotKHR);
                self.writer.require_any(&capabilities)?;
                let variable = self.declare_variable(pointer, StorageClass::Input, None, Origin::BuiltIn);
                let name = format!("__spirv_BuiltIn{built_in:?}");
                self.writer.name(variable.id, name.as_bytes());
                self.decorate_linkage(variable.id, &name, LinkageType::Import);
                self.writer.decorate(variable.id, Decoration::Constant, &[]);
                self.writer.decorate(variable.id, Decoration::BuiltIn, &[built_in as u32]);
                self.globals.built_ins.insert(built_in, variable);
                variable
            }
        };
        Ok(self.emit(Op::Load, ty, &[variable.id]))
    }
}

/// The constants that a constant is made of, as far as they can lead to a variable.
fn references(value: Value<'_>) -> impl Iterator<Item = Value<'_>> {
    let parts = match value.kind() {
        ValueKind::Variable(global) => global.initializer().into_iter().collect(),
        ValueKind::Alias(target) => vec![target],
        ValueKind::Expression(expression) => expression.operands().collect(),
        ValueKind::Aggregate => value.elements().collect(),
        _ => Vec::new(),
    };
    parts.into_iter().filter(|part| !matches!(part.kind(), ValueKind::Scalar | ValueKind::Zero | ValueKind::Undefined))
}
