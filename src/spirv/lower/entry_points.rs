//! Kernels as entry points: their execution modes and argument info, and the module's source language.

use rspirv::dr::Operand;
use rspirv::spirv::{ExecutionMode, ExecutionModel, Op, SourceLanguage};
use rustc_hash::FxHashMap;

use super::Lowering;
use super::interfaces::Interfaces;
use super::signatures::is_own_entry_point;
use crate::Contraction;
use crate::llvm::{FloatKind, Function, Node, Type, TypeKind};
use crate::spirv::build::functions::Declared;
use crate::spirv::section::Section;
use crate::spirv::writer::{Id, string_words};
use crate::spirv::{Refusal, Result};

/// Kernel metadata that is an execution mode, with the number of its operands.
const MODES: [(&str, ExecutionMode, usize); 3] = [
    ("reqd_work_group_size", ExecutionMode::LocalSize, 3),
    ("work_group_size_hint", ExecutionMode::LocalSizeHint, 3),
    ("intel_reqd_sub_group_size", ExecutionMode::SubgroupSize, 1),
];

pub fn words_of(node: Node<'_>) -> impl Iterator<Item = u32> {
    node.operands().filter_map(|operand| operand?.integer()?.try_into().ok())
}

impl<'m> Lowering<'m, '_, '_> {
    pub fn declare_entry_points(&mut self) -> Result<()> {
        self.declare_source();
        Function::add_callers(&mut self.symbols.uncontracted);
        let mut modes: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for node in self.symbols.module.named_metadata("spirv.ExecutionMode") {
            modes.entry(node.operand(0).and_then(Node::value)).or_default().push(node);
        }
        let mut entry_points = Vec::new();
        for kernel in self.symbols.module.definitions().filter(|function| function.is_kernel()) {
            let modes = modes.remove(&Some(kernel.value())).unwrap_or_default();
            let id = self.entry_point(kernel, &modes).map_err(|refusal| refusal.at(kernel.value(), None))?;
            entry_points.push((kernel, id));
        }
        let interfaces =
            Interfaces::new(&self.build.pool.variables, &self.symbols.globals, self.build.writer.version());
        for (kernel, id) in entry_points {
            let mut operands = string_words(&String::from_utf8_lossy(kernel.name()));
            operands.extend(interfaces.of(kernel));
            self.build.writer.entry_points.push_parts(Op::EntryPoint, &[ExecutionModel::Kernel as u32, id], &operands);
        }
        Ok(())
    }

    fn declare_source(&mut self) {
        let pair = |name| {
            self.symbols
                .module
                .named_metadata(name)
                .next()
                .and_then(|node| <[u32; 2]>::try_from(words_of(node).collect::<Vec<_>>()).ok())
        };
        let from_opencl = |[major, minor]: [u32; 2]| {
            Some([SourceLanguage::OpenCL_C as u32, (major.checked_mul(100)?.checked_add(minor)?).checked_mul(1000)?])
        };
        let stated = pair("spirv.Source").filter(|&[language, _]| SourceLanguage::from_u32(language).is_some());
        if let Some(source) = stated.or_else(|| from_opencl(pair("opencl.ocl.version")?)) {
            self.build.writer.strings.push(Op::Source, &source);
        }
    }

    /// `modes` are its nodes in `!spirv.ExecutionMode`.
    fn entry_point(&mut self, kernel: Function<'m>, modes: &[Node<'m>]) -> Result<Id> {
        let declared = self.declared(kernel)?;
        let id = if is_own_entry_point(kernel) { declared.id } else { self.define_wrapper(kernel, &declared)? };
        let about = |name| kernel.value().attachment(name);
        for (name, mode, count) in MODES {
            if let Some(node) = about(name) {
                // SYCL leaves out the dimensions that its range lacks.
                let operands: Vec<_> = words_of(node).chain(std::iter::repeat(1)).take(count).collect();
                self.execution_mode(id, mode, &operands)?;
            }
        }
        if let Some(hint) = about("vec_type_hint").and_then(|node| vector_type_hint(node.operand(0)?.value()?.ty())) {
            self.execution_mode(id, ExecutionMode::VecTypeHint, &[hint])?;
        }
        let mut is_uncontracted = self.symbols.uncontracted.contains(&kernel);
        for &node in modes {
            let words: Vec<_> = words_of(node).collect();
            let stated =
                words.split_first().and_then(|(&mode, operands)| Some((ExecutionMode::from_u32(mode)?, operands)));
            match stated.ok_or_else(|| Refusal::unsupported(format!("the execution mode {words:?}")))? {
                (ExecutionMode::ContractionOff, _) => is_uncontracted = true,
                (mode, operands) => self.execution_mode(id, mode, operands)?,
            }
        }
        let is_off = match self.build.writer.options.contraction {
            Contraction::AsWritten => is_uncontracted,
            Contraction::Off => true,
            Contraction::Fast => false,
        };
        if is_off {
            self.execution_mode(id, ExecutionMode::ContractionOff, &[])?;
        }
        // Drivers answer `clGetKernelArgInfo` from these strings.
        for name in ["kernel_arg_type", "kernel_arg_type_qual"] {
            let Some(list) = about(name).filter(|list| list.operands().len() == declared.parameters.len()) else {
                continue;
            };
            let items = list.operands().map(|item| String::from_utf8_lossy(item.map_or(b"", Node::bytes)) + ",");
            self.build.writer.string(&format!(
                "{name}.{}.{}",
                String::from_utf8_lossy(kernel.name()),
                items.collect::<String>()
            ));
        }
        Ok(id)
    }

    fn execution_mode(&mut self, id: Id, mode: ExecutionMode, operands: &[u32]) -> Result<()> {
        self.build.writer.require_any(&Operand::ExecutionMode(mode).required_capabilities())?;
        self.build.writer.execution_modes.push_parts(Op::ExecutionMode, &[id, mode as u32], operands);
        Ok(())
    }

    /// Readers merge a wrapper with the function of the same name that it calls.
    fn define_wrapper(&mut self, kernel: Function<'m>, inner: &Declared) -> Result<Id> {
        let wrapper =
            Declared { id: self.build.writer.id(), result: inner.result, parameters: inner.parameters.clone() };
        let (head, parameters) = self.function_head(kernel, &wrapper)?;
        let operands: Vec<_> = [inner.id].into_iter().chain(parameters.iter().map(|parameter| parameter.id)).collect();
        let entry = self.build.writer.id();
        self.build.emit(Op::FunctionCall, inner.result, &operands);
        self.build.push(Op::Return, &[]);
        self.build.end_function(head, entry, &mut Section::default())?;
        Ok(wrapper.id)
    }
}

/// The operand of `VecTypeHint`: the number of lanes, above a code for the element.
fn vector_type_hint(ty: Type<'_>) -> Option<u32> {
    let (element, lanes) = if let TypeKind::Vector(element, lanes) = ty.kind() { (element, lanes) } else { (ty, 0) };
    let codes = [8, 16, 32, 64]
        .map(TypeKind::Int)
        .into_iter()
        .chain([FloatKind::Half, FloatKind::Single, FloatKind::Double].map(TypeKind::Float));
    codes.zip(0..).find(|&(kind, _)| kind == element.kind()).map(|(_, code)| lanes << 16 | code)
}
