//! The heads of functions: their types, attributes and linkage.

use std::rc::Rc;

use rspirv::spirv::{
    Capability, Decoration, FunctionControl, FunctionParameterAttribute as Attribute, Op, StorageClass,
};

use super::Lowering;
use super::passing::Head;
use crate::llvm::{Bearer, Function, Linkage, Opcode, Place, Type, Value};
use crate::spirv::build::Val;
use crate::spirv::build::functions::Declared;
use crate::spirv::build::types::{Float, Kind, Struct, Ty};
use crate::spirv::section::Section;
use crate::spirv::{Refusal, Result};
use crate::{grammar, survey};

/// SPIR-V's limit.
const MAX_PARAMETERS: usize = 255;

pub const ATTRIBUTES: [(&str, Attribute); 7] = [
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
    pub fn declared(&mut self, function: Function<'m>) -> Result<Rc<Head>> {
        if let Some(declared) = self.symbols.signatures.get(&function) {
            return Ok(declared.clone());
        }
        if function.is_variadic() {
            return Err(Refusal::unsupported("variadic functions"));
        }
        let is_open = self.is_linked(function) || survey::is_address_taken(function);
        // Those who call it must agree on its type, so the body has a say only if they all know it.
        let is_free = !survey::is_block(function) && (function.is_kernel() || !is_open);
        let parameters = function.parameters().zip(0..);
        let parameters = parameters.map(|(parameter, index)| self.parameter_type(function, parameter, index, is_free));
        let parameters: Vec<_> = parameters.collect::<Result<_>>()?;
        if parameters.len() > MAX_PARAMETERS {
            return Err(Refusal::limit(format!("a function has more than {MAX_PARAMETERS} parameters")));
        }
        let result = match self.symbols.handles.get(&function.value()) {
            Some(&handle) => self.build.handle_type(handle),
            None => self.ty(function.result_type())?,
        };
        let head = Rc::new(self.head(function, result, parameters, is_open));
        self.symbols.signatures.insert(function, head.clone());
        if self.is_linked(function) {
            self.link(head.outer.declared.id, function.global());
        }
        if function.global().is_declaration() {
            let (mut section, _) = self.function_head(function, &head.outer.declared, function.name())?;
            section.push(Op::FunctionEnd, &[]);
            self.build.writer.declarations.append(&mut section);
        }
        Ok(head)
    }

    /// Whether other modules know the function by its name. In OpenCL C they may call a kernel too.
    pub(super) fn is_linked(&self, function: Function<'m>) -> bool {
        let is_visible = matches!(function.global().linkage(), Linkage::External | Linkage::LinkOnce);
        function.global().is_declaration() || is_visible && (!function.is_kernel() || self.survey.callees.is_opencl)
    }

    fn parameter_type(
        &mut self,
        function: Function<'m>,
        parameter: Value<'m>,
        index: u32,
        is_free: bool,
    ) -> Result<Ty> {
        let ty = self.type_of(parameter)?;
        // The host gives a kernel the bytes of its argument, as LLVM lays them out.
        if function.is_kernel() && !self.build.types.is_exact(ty) {
            let bytes = self.copied_type(parameter.ty())?;
            return Ok(self.build.types.pointer(StorageClass::Function, bytes));
        }
        let Kind::Pointer(class, _) = self.build.types.kind(ty) else { return Ok(ty) };
        let pointee = match stated_pointee(Bearer::Function(function), index) {
            Some(source) if function.is_kernel() => Some(self.copied_type(source)?),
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

    /// The type of an argument that the host copies. Drivers know its size only from a struct.
    fn copied_type(&mut self, source: Type<'m>) -> Result<Ty> {
        let ty = self.storage_type(source)?;
        Ok(if let Kind::Array(..) = self.build.types.kind(ty) {
            self.build.types.structure(Struct::of([ty]))
        } else {
            ty
        })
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

    pub(super) fn function_head(
        &mut self,
        function: Function<'m>,
        declared: &Declared,
        name: &[u8],
    ) -> Result<(Section, Vec<Val>)> {
        let mut control = self.function_control(function);
        let is_in_memory =
            |(source, &ty): (Value<'m>, _)| !source.ty().is_pointer() && self.build.types.pointee(ty).is_some();
        if declared.parameters.len() > function.parameters().count()
            || function.parameters().zip(&declared.parameters).any(is_in_memory)
        {
            control -= FunctionControl::CONST;
        }
        let (head, parameters) = self.build.bare_head(declared, control);
        self.build.writer.name(declared.id, name);
        for (name, attribute) in &ATTRIBUTES[..2] {
            if function.has_attribute(Place::Result, name) && self.build.types.kind(declared.result) != Kind::Void {
                self.build.writer.decorate(declared.id, Decoration::FuncParamAttr, &[*attribute as u32]);
            }
        }
        if function.has_attribute(Place::Function, "referenced-indirectly") {
            self.build.writer.require(Capability::IndirectReferencesINTEL)?;
            self.build.writer.decorate(declared.id, Decoration::ReferencedIndirectlyINTEL, &[]);
        }
        self.copy_decorations(declared.id, function.value().attachment("spirv.Decorations"))?;
        self.state_register_mode(function, declared.id);
        self.describe_vector_compute(function, declared.id, &parameters)?;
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
        // Readers up to LLVM 15 take `Pure` to mean that it reads no memory, so that is never said.
        control.set(FunctionControl::CONST, function.accesses_no_memory() && !has("convergent"));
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
        if is_pointer && !source.ty().is_pointer() && !function.is_kernel() {
            return Ok(());
        }
        if is_pointer && !source.ty().is_pointer() {
            self.build.writer.decorate(parameter.id, Decoration::FuncParamAttr, &[Attribute::ByVal as u32]);
            self.build.writer.decorate(
                parameter.id,
                Decoration::Alignment,
                &[self.symbols.module.alignment_of(source.ty())],
            );
        } else if is_pointer || !source.ty().is_pointer() {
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

pub fn stated_pointee(bearer: Bearer<'_>, parameter: u32) -> Option<Type<'_>> {
    ["byval", "sret"].into_iter().find_map(|name| bearer.ty(Place::Parameter(parameter), name))
}

/// The type that some instruction reads or writes through a pointer.
pub fn accessed_type(pointer: Value<'_>) -> Option<Type<'_>> {
    pointer.users().filter_map(Value::as_instruction).find_map(|user| match user.opcode() {
        Opcode::GetElementPtr => user.element_type(),
        Opcode::Load => Some(user.value().ty()),
        Opcode::Store if user.operand(1) == pointer => Some(user.operand(0).ty()),
        _ => None,
    })
}
