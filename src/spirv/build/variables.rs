//! Variables: of a function, of the module, and the built-in ones of work-items.

use rspirv::dr::Operand;
use rspirv::spirv::{Capability, Decoration, LinkageType, Op, StorageClass};

use super::types::Ty;
use super::{Builder, Val};
use crate::builtins::Query;
use crate::grammar;
use crate::spirv::writer::{Id, string_words};
use crate::spirv::{Refusal, Result};

/// Where a variable of the module comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    BuiltIn,
    /// The builder made it.
    Helper,
    Module,
}

impl Builder<'_, '_> {
    pub fn local_variable(&mut self, ty: Ty, initializer: Option<Val>) -> Val {
        let pointer = self.types.pointer(StorageClass::Function, ty);
        let (type_id, id) = (self.type_id(pointer), self.writer.id());
        let initializer = initializer.map(|initializer| initializer.id);
        self.sink.variables.push_parts(
            Op::Variable,
            &[type_id, id, StorageClass::Function as u32],
            initializer.as_slice(),
        );
        Val { id, ty: pointer }
    }

    pub fn declare_variable(
        &mut self,
        pointer: Ty,
        class: StorageClass,
        initializer: Option<Val>,
        origin: Origin,
    ) -> Val {
        let (type_id, id) = (self.type_id(pointer), self.writer.id());
        let initializer = initializer.map(|initializer| initializer.id);
        self.writer.globals.push_parts(Op::Variable, &[type_id, id, class as u32], initializer.as_slice());
        self.pool.variables.push((id, origin));
        Val { id, ty: pointer }
    }

    pub fn decorate_linkage(&mut self, id: Id, name: &str, linkage: LinkageType) {
        let mut operands = string_words(name);
        operands.push(linkage as u32);
        self.writer.declare(Capability::Linkage);
        self.writer.decorate(id, Decoration::LinkageAttributes, &operands);
    }

    /// Loads a built-in variable, which has the type `ty`.
    pub fn read_built_in(&mut self, built_in: Query, ty: Ty) -> Result<Val> {
        let pointer = self.types.pointer(StorageClass::Input, ty);
        let variable = match self.pool.built_ins.get(&built_in) {
            Some(variable) if variable.ty == pointer => *variable,
            Some(_) => return Err(Refusal::unsupported(format!("the built-in {built_in} with two different types"))),
            None => {
                let number = match built_in {
                    Query::Core(built_in) => {
                        let mut capabilities = Operand::BuiltIn(built_in).required_capabilities();
                        capabilities.retain(|&capability| capability != Capability::SubgroupBallotKHR);
                        self.writer.require_any(&capabilities).map(|()| built_in as u32)?
                    }
                    Query::Thread(&(_, number)) => self.writer.require(grammar::THREAD_QUERIES).map(|()| number)?,
                };
                let variable = self.declare_variable(pointer, StorageClass::Input, None, Origin::BuiltIn);
                let name = format!("__spirv_BuiltIn{built_in}");
                self.writer.name(variable.id, name.as_bytes());
                self.decorate_linkage(variable.id, &name, LinkageType::Import);
                self.writer.decorate(variable.id, Decoration::Constant, &[]);
                self.writer.decorate(variable.id, Decoration::BuiltIn, &[number]);
                self.pool.built_ins.insert(built_in, variable);
                variable
            }
        };
        Ok(self.emit(Op::Load, ty, &[variable.id]))
    }
}
