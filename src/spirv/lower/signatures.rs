//! The heads of functions: their types, attributes and linkage.

use std::rc::Rc;

use rspirv::spirv::{Decoration, FunctionControl, FunctionParameterAttribute as Attribute, Op};

use super::Lowering;
use crate::grammar;
use crate::llvm::{Function, Linkage, Opcode, Place, Type, Value};
use crate::spirv::build::Val;
use crate::spirv::build::functions::Declared;
use crate::spirv::build::types::{Float, Kind, Ty};
use crate::spirv::section::Section;
use crate::spirv::{Refusal, Result};

/// SPIR-V's limit.
const MAX_PARAMETERS: usize = 255;

const ATTRIBUTES: [(&str, Attribute); 7] = [
    ("zeroext", Attribute::Zext),
    ("signext", Attribute::Sext),
    ("byval", Attribute::ByVal),
    ("sret", Attribute::Sret),
    ("noalias", Attribute::NoAlias),
    ("readonly", Attribute::NoWrite),
    ("readnone", Attribute::NoReadWrite),
];

impl<'m> Lowering<'m, '_, '_> {
    /// A function's id and types. A function from another module is declared on first use.
    pub fn declared(&mut self, function: Function<'m>) -> Result<Rc<Declared>> {
        if let Some(declared) = self.symbols.signatures.get(&function) {
            return Ok(declared.clone());
        }
        if function.is_variadic() {
            return Err(Refusal::unsupported("variadic functions"));
        }
        let parameters =
            function.parameters().zip(0..).map(|(parameter, index)| self.parameter_type(function, parameter, index));
        let parameters: Vec<_> = parameters.collect::<Result<_>>()?;
        if parameters.len() > MAX_PARAMETERS {
            return Err(Refusal::limit(format!("a function has more than {MAX_PARAMETERS} parameters")));
        }
        let result = match self.symbols.handles.get(&function.value()) {
            Some(&handle) => self.build.handle_type(handle),
            None => self.ty(function.result_type())?,
        };
        let declared = Rc::new(Declared { id: self.build.writer.id(), result, parameters });
        self.symbols.signatures.insert(function, declared.clone());
        if !is_own_entry_point(function) {
            self.link(declared.id, function.global());
        }
        if function.global().is_declaration() {
            let (mut head, _) = self.function_head(function, &declared)?;
            head.push(Op::FunctionEnd, &[]);
            self.build.writer.declarations.append(&mut head);
        }
        Ok(declared)
    }

    fn parameter_type(&mut self, function: Function<'m>, parameter: Value<'m>, index: u32) -> Result<Ty> {
        let ty = self.type_of(parameter)?;
        let Kind::Pointer(class, _) = self.build.types.kind(ty) else { return Ok(ty) };
        let stated =
            ["byval", "sret"].into_iter().find_map(|name| function.attribute_type(Place::Parameter(index), name));
        // Modules that are linked later must agree on a function's type, so there the body has no say.
        let is_free = function.is_kernel() || function.global().linkage() == Linkage::Local;
        let pointee = match stated {
            Some(source) => Some(self.storage_type(source)?),
            None if is_free => match accessed_type(parameter) {
                Some(source) => Some(self.ty(source)?),
                None => self.kernel_pointee(function, index),
            },
            None => None,
        };
        Ok(pointee
            .filter(|&pointee| self.build.types.is_exact(pointee))
            .map_or(ty, |pointee| self.build.types.pointer(class, pointee)))
    }

    /// What a kernel's source says that a parameter points to, unless that type would need a capability.
    fn kernel_pointee(&mut self, kernel: Function<'m>, index: u32) -> Option<Ty> {
        let name = kernel.value().attachment("kernel_arg_base_type")?.operand(index as usize)?.bytes();
        let kind = match name {
            b"int*" | b"uint*" => Kind::Int(32),
            b"float*" => Kind::Float(Float::Single),
            _ => return None,
        };
        Some(self.build.types.get(kind))
    }

    pub(super) fn function_head(&mut self, function: Function<'m>, declared: &Declared) -> Result<(Section, Vec<Val>)> {
        let control = self.function_control(function);
        let (head, parameters) = self.build.bare_head(declared, control);
        self.build.writer.name(declared.id, function.name());
        for (name, attribute) in &ATTRIBUTES[..2] {
            if function.has_attribute(Place::Result, name) {
                self.build.writer.decorate(declared.id, Decoration::FuncParamAttr, &[*attribute as u32]);
            }
        }
        for ((source, parameter), index) in function.parameters().zip(&parameters).zip(0..) {
            self.describe_parameter(function, index, source, *parameter)?;
        }
        Ok((head, parameters))
    }

    fn function_control(&mut self, function: Function<'m>) -> FunctionControl {
        let has = |name| function.has_attribute(Place::Function, name);
        let mut control = FunctionControl::NONE;
        control.set(FunctionControl::INLINE, has("alwaysinline"));
        control.set(FunctionControl::DONT_INLINE, has("noinline"));
        if function.accesses_no_memory() {
            control |= FunctionControl::CONST;
        } else if function.only_reads_memory() {
            control |= FunctionControl::PURE;
        }
        if has("optnone") && self.build.writer.try_hint(grammar::OPT_NONE) {
            control |= FunctionControl::OPT_NONE_EXT;
        }
        control
    }

    fn describe_parameter(
        &mut self,
        function: Function<'m>,
        index: u32,
        source: Value<'m>,
        parameter: Val,
    ) -> Result<()> {
        let place = Place::Parameter(index);
        let about = |list| function.value().attachment(list).and_then(|list| list.operand(index as usize));
        self.build.writer.name(parameter.id, about("kernel_arg_name").map_or(source.name(), |name| name.bytes()));
        let decorations = about("spirv.ParameterDecorations");
        let is_pointer = self.build.types.storage_class(parameter.ty).is_some();
        if is_pointer || !source.ty().is_pointer() {
            let attributes = ATTRIBUTES
                .iter()
                .filter(|(name, _)| function.has_attribute(place, name))
                .map(|&(_, attribute)| attribute);
            for attribute in
                attributes.chain((is_pointer && function.never_captures(index)).then_some(Attribute::NoCapture))
            {
                self.build.writer.decorate(parameter.id, Decoration::FuncParamAttr, &[attribute as u32]);
            }
        }
        if is_pointer {
            let number = |name| function.attribute_number(place, name).and_then(|number| u32::try_from(number).ok());
            if let Some(alignment) = number("align") {
                self.build.writer.decorate(parameter.id, Decoration::Alignment, &[alignment]);
            }
            if let Some(bytes) = number("dereferenceable").filter(|_| self.build.writer.try_hint(grammar::BYTE_RANGE)) {
                self.build.writer.decorate(parameter.id, Decoration::MaxByteOffset, &[bytes]);
            }
            if about("kernel_arg_type_qual")
                .is_some_and(|list| list.bytes().split(|&byte| byte == b' ').any(|word| word == b"volatile"))
            {
                self.build.writer.decorate(parameter.id, Decoration::Volatile, &[]);
            }
        }
        self.copy_decorations(parameter.id, decorations)
    }
}

/// An entry point cannot be called, so a kernel that is called gets a wrapper as its entry point.
pub fn is_own_entry_point(function: Function<'_>) -> bool {
    function.is_kernel() && !function.global().is_declaration() && function.calls().next().is_none()
}

/// The type that some instruction reads or writes through a pointer.
fn accessed_type(pointer: Value<'_>) -> Option<Type<'_>> {
    pointer.users().filter_map(Value::as_instruction).find_map(|user| match user.opcode() {
        Opcode::GetElementPtr => user.element_type(),
        Opcode::Load => Some(user.value().ty()),
        Opcode::Store if user.operand(1) == pointer => Some(user.operand(0).ty()),
        _ => None,
    })
}
