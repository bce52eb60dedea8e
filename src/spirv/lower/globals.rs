//! Global variables, and the built-in variables of work-items.

use rspirv::spirv::{Decoration, LinkageType, Op, StorageClass};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Lowering;
use crate::llvm::{Global, Linkage, TypeKind, Value, ValueKind};
use crate::spirv::build::Val;
use crate::spirv::build::types::{Ty, storage_class};
use crate::spirv::build::variables::Origin;
use crate::spirv::writer::Id;
use crate::spirv::{Refusal, Result};
use crate::survey::Storage;
use crate::{builtins, grammar};

#[derive(Default)]
pub struct Globals<'m> {
    /// The `OpVariable` of each.
    pub ids: FxHashMap<Value<'m>, Id>,
    /// Those that debug records name. LLVM does not count that as a use, and SPIR-V does.
    pub in_records: FxHashSet<Value<'m>>,
    /// The variables whose translation has begun.
    begun: FxHashSet<Global<'m>>,
    /// Where each variable that is [`Storage::Relocated`] is.
    relocated: FxHashMap<Global<'m>, Val>,
}

impl<'m> Lowering<'m, '_, '_> {
    /// Defines the module's own variables, and gives each with its id.
    pub fn define_variables(&mut self) -> Result<Vec<(Global<'m>, Id)>> {
        let is_defined = |global: &Global<'m>| matches!(Storage::of(*global), Storage::Variable | Storage::Register);
        let mut variables = Vec::new();
        let mut seen = FxHashSet::default();
        for root in self.symbols.module.variables().filter(is_defined) {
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
        if let Some(&variable) = self.symbols.globals.relocated.get(&global) {
            return Ok(self.build.move_to(variable, StorageClass::Generic));
        }
        let class = match storage {
            Storage::Relocated => StorageClass::CrossWorkgroup,
            Storage::Register => StorageClass::Private,
            _ => storage_class(space)?,
        };
        if class == StorageClass::Generic {
            return Err(Refusal::unsupported("a global variable in the generic address space"));
        }
        if !self.symbols.globals.begun.insert(global) {
            return Err(Refusal::unsupported("a global variable whose initializer leads back to itself"));
        }
        let (ty, initializer) = self.contents(global, class)?;
        let pointer = self.build.types.pointer(class, ty);
        let variable = self.build.declare_variable(pointer, class, initializer, Origin::Module);
        self.symbols.globals.ids.insert(value, variable.id);
        if storage == Storage::Relocated {
            self.symbols.globals.relocated.insert(global, variable);
        } else {
            self.symbols.constants.insert(value, variable);
        }

        self.build.writer.name(variable.id, value.name());
        self.link(variable.id, global);
        if global.is_constant() {
            self.build.writer.decorate(variable.id, Decoration::Constant, &[]);
        }
        self.align(variable, global);
        if self.survey.is_vector_compute {
            self.describe_register(global, variable.id)?;
        }
        self.copy_decorations(variable.id, value.attachment("spirv.Decorations"))?;
        Ok(if storage == Storage::Relocated { self.build.move_to(variable, StorageClass::Generic) } else { variable })
    }

    fn align(&mut self, variable: Val, global: Global<'m>) {
        // What it holds may have become bytes.
        let alignment = Some(global.alignment()).filter(|&stated| stated != 0);
        let alignment = alignment.unwrap_or_else(|| self.symbols.module.alignment_of(global.value_type()));
        self.build.writer.decorate(variable.id, Decoration::Alignment, &[alignment]);
    }

    /// The type that a variable holds, and its initializer.
    fn contents(&mut self, global: Global<'m>, class: StorageClass) -> Result<(Ty, Option<Val>)> {
        let ty = self.storage_type(global.value_type())?;
        let Some(source) = global.initializer().filter(|_| Storage::of(global) != Storage::Imported) else {
            return Ok((ty, None));
        };
        let initializer = self.as_initializer(|lowering| match source.kind() {
            ValueKind::Undefined if matches!(class, StorageClass::Workgroup | StorageClass::Private) => Ok(None),
            ValueKind::Undefined | ValueKind::Zero => Ok(Some(lowering.build.null(ty))),
            _ => lowering.initializer(source).map(Some),
        });
        initializer.map(|initializer| (initializer.map_or(ty, |initializer| initializer.ty), initializer))
    }

    /// Gives a symbol its linkage.
    pub(super) fn link(&mut self, id: Id, global: Global<'m>) {
        let linkage = match global.linkage() {
            _ if global.is_declaration() => LinkageType::Import,
            Linkage::AvailableExternally => LinkageType::Import,
            Linkage::Local => return,
            Linkage::LinkOnce if self.build.writer.try_hint(grammar::LINK_ONCE) => LinkageType::LinkOnceODR,
            Linkage::LinkOnce | Linkage::External => LinkageType::Export,
        };
        self.build.decorate_linkage(id, &String::from_utf8_lossy(global.value().name()), linkage);
    }

    /// A function's own copy of a private constant or of a built-in variable. Optimizers remove it again.
    fn local_copy(&mut self, global: Global<'m>) -> Result<Val> {
        let built_in = builtins::variable(global.value().name());
        if self.build.sink.is_initializer() || built_in.is_none() && !global.is_constant() {
            return Err(Refusal::unsupported("a global variable in the private address space"));
        }
        let (ty, initializer) = self.contents(global, StorageClass::Function)?;
        let copy = self.build.local_variable(ty, initializer);
        self.align(copy, global);
        if let Some(built_in) = built_in {
            let mut prologue = self.build.onto(&mut self.frame.prologue);
            let value = prologue.read_built_in(built_in, ty)?;
            prologue.push(Op::Store, &[copy.id, value.id]);
        }
        self.frame.locals.insert(global.value(), copy);
        Ok(copy)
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
