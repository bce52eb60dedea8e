//! The frame around the code of a function.

use rspirv::spirv::{FunctionControl, Op};

use super::types::Ty;
use super::{Builder, Val};
use crate::spirv::Result;
use crate::spirv::section::Section;
use crate::spirv::writer::Id;

pub struct Declared {
    pub id: Id,
    pub result: Ty,
    pub parameters: Vec<Ty>,
}

impl Builder<'_, '_> {
    /// `OpFunction` and its parameters, without decorations.
    pub fn bare_head(&mut self, declared: &Declared, control: FunctionControl) -> (Section, Vec<Val>) {
        let types: Vec<_> =
            [declared.result].iter().chain(&declared.parameters).map(|&ty| self.value_type_id(ty)).collect();
        let function_type = self.writer.intern(Op::TypeFunction, None, &types);
        let mut head = Section::default();
        head.push(Op::Function, &[types[0], declared.id, control.bits(), function_type]);
        let parameter = |(&ty, &type_id): (&Ty, &Id)| {
            let id = self.writer.id();
            head.push(Op::FunctionParameter, &[type_id, id]);
            Val { id, ty }
        };
        let parameters = declared.parameters.iter().zip(&types[1..]).map(parameter).collect();
        (head, parameters)
    }

    pub fn end_function(&mut self, mut head: Section, entry: Id, prologue: &mut Section) -> Result<()> {
        head.push(Op::Label, &[entry]);
        self.push(Op::FunctionEnd, &[]);
        for section in [&mut head, &mut self.sink.variables, prologue, &mut self.sink.code] {
            section.check()?;
            self.writer.definitions.append(section);
        }
        Ok(())
    }
}
