//! Functions that only pass a call on: entry points, aliases, and the outer forms of functions.

use super::Lowering;
use super::passing::Face;
use crate::llvm::{Function, Linkage, ValueKind};
use crate::spirv::Result;
use crate::spirv::build::functions::Declared;
use crate::spirv::writer::Id;

impl<'m> Lowering<'m, '_, '_> {
    /// Defines a function with the outer type of `function`, which calls `target`.
    pub(super) fn define_wrapper(
        &mut self,
        function: Function<'m>,
        (id, name): (Id, &[u8]),
        target: &Face,
    ) -> Result<()> {
        let outer = &self.declared(function)?.outer;
        let (head, parameters) = self.function_head(function, &Declared { id, ..outer.declared.clone() }, name)?;
        self.build.define(head, |build| {
            let result = target.call(build, &parameters[..outer.own_count()], None);
            outer.deliver(build, &parameters, result)
        });
        Ok(())
    }

    /// A function has one name, so each alias that other modules can see is a function of its own.
    pub(super) fn export_aliases(&mut self) -> Result<()> {
        for alias in self.symbols.module.aliases().filter(|alias| alias.linkage() != Linkage::Local) {
            if let ValueKind::Function(function) = alias.value().without_aliases().kind() {
                let (id, head) = (self.build.writer.id(), self.declared(function)?);
                self.link(id, alias);
                self.define_wrapper(function, (id, alias.value().name()), head.body())?;
            }
        }
        Ok(())
    }
}
