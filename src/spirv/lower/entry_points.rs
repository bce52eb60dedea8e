//! Kernels as entry points: their execution modes and argument info, and the module's source language.

use rspirv::dr::Operand;
use rspirv::spirv::{Capability, ExecutionMode, ExecutionModel, FunctionControl, Op, SourceLanguage};
use rustc_hash::FxHashMap;

use super::Lowering;
use super::interfaces::Interfaces;
use crate::llvm::{FloatKind, Function, Node, Type, TypeKind, ValueKind};
use crate::spirv::build::functions::Declared;
use crate::spirv::build::types::Kind;
use crate::spirv::writer::{Id, string_words};
use crate::spirv::{Refusal, Result};
use crate::survey::Structors;
use crate::{Contraction, grammar};

/// Kernel metadata that is an execution mode, with the number of its operands.
const MODES: [(&str, ExecutionMode, usize); 4] = [
    ("max_work_group_size", ExecutionMode::MaxWorkgroupSizeINTEL, 3),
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

        let mut modes: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for node in self.symbols.module.named_metadata("spirv.ExecutionMode") {
            modes.entry(node.operand(0).and_then(Node::value)).or_default().push(node);
        }
        let mut entry_points = Vec::new();
        for kernel in self
            .symbols
            .module
            .definitions()
            .filter(|&function| function.is_kernel() && !self.survey.structors.contain(function))
        {
            let modes = modes.remove(&Some(kernel.value())).unwrap_or_default();
            let id = self.entry_point(kernel, &modes).map_err(|refusal| refusal.at(kernel.value(), None))?;
            entry_points.push((String::from_utf8_lossy(kernel.name()).into_owned(), id, vec![kernel]));
        }
        let Structors { constructors, destructors } = &self.survey.structors;
        for (mode, functions) in [(ExecutionMode::Initializer, constructors), (ExecutionMode::Finalizer, destructors)] {
            if let Some(first) = functions.first() {
                let name = format!("{}.{mode:?}", String::from_utf8_lossy(first.name()));
                let id =
                    self.run_in_order(mode, &name, functions).map_err(|refusal| refusal.at(first.value(), None))?;
                entry_points.push((name, id, functions.clone()));
            }
        }
        let interfaces =
            Interfaces::new(&self.build.pool.variables, &self.symbols.globals, self.build.writer.version());
        for (name, id, functions) in entry_points {
            let mut operands = string_words(&name);
            operands.extend(interfaces.of(&functions));
            self.build.writer.entry_points.push_parts(Op::EntryPoint, &[ExecutionModel::Kernel as u32, id], &operands);
        }
        Ok(())
    }

    fn numbers(&self, name: &'static str) -> Option<[u32; 2]> {
        words_of(self.symbols.module.named_metadata(name).next()?).collect::<Vec<_>>().try_into().ok()
    }

    /// The major and the minor version of OpenCL C.
    pub(super) fn source_version(&self) -> Option<[u32; 2]> {
        self.numbers("opencl.ocl.version")
    }

    fn declare_source(&mut self) {
        let from_opencl = |[major, minor]: [u32; 2]| {
            Some([SourceLanguage::OpenCL_C as u32, (major.checked_mul(100)?.checked_add(minor)?).checked_mul(1000)?])
        };
        let stated = self.numbers("spirv.Source").filter(|&[language, _]| SourceLanguage::from_u32(language).is_some());
        if let Some(source) = stated.or_else(|| from_opencl(self.source_version()?)) {
            self.build.writer.strings.push(Op::Source, &source);
        }
    }

    /// `modes` are its nodes in `!spirv.ExecutionMode`.
    fn entry_point(&mut self, kernel: Function<'m>, modes: &[Node<'m>]) -> Result<Id> {
        let head = self.declared(kernel)?;
        let (declared, mut id) = (&head.outer.declared, head.outer.declared.id);
        // An entry point can be neither called nor linked. Readers merge it with the function of the same name that it calls.
        let has_alias = || kernel.value().users().any(|user| matches!(user.kind(), ValueKind::Alias(_)));
        if self.is_linked(kernel) || kernel.calls().next().is_some() || has_alias() {
            id = self.build.writer.id();
            self.define_wrapper(kernel, (id, kernel.name()), &head.outer)?;
        }
        let about = |name| kernel.value().attachment(name);
        for (name, mode, count) in MODES {
            if let Some(node) = about(name) {
                // SYCL leaves out the dimensions that its range lacks.
                let operands: Vec<_> = words_of(node).chain(std::iter::repeat(1)).take(count).collect();
                if mode == ExecutionMode::SubgroupSize && operands == [u32::MAX] {
                    self.build.writer.require(grammar::NAMED_SUBGROUP_SIZE)?;
                    self.build
                        .writer
                        .execution_modes
                        .push(Op::ExecutionMode, &[id, grammar::NAMED_SUBGROUP_SIZE_MODE, 0]);
                } else if mode != ExecutionMode::MaxWorkgroupSizeINTEL
                    || self.build.writer.try_hint(Capability::KernelAttributesINTEL)
                {
                    self.execution_mode(id, mode, &operands)?;
                }
            }
        }
        if let Some(limit) = about("MaximumRegisters").and_then(|node| node.operand(0))
            && self.build.writer.try_hint(Capability::RegisterLimitsINTEL)
        {
            // It is a number, a node around one, or the only name that there is.
            match limit.integer().and_then(|count| count.try_into().ok()).or_else(|| words_of(limit).next()) {
                Some(count) => self.execution_mode(id, ExecutionMode::MaximumRegistersINTEL, &[count])?,
                None => self.execution_mode(id, ExecutionMode::NamedMaximumRegistersINTEL, &[0])?,
            }
        }
        self.state_vector_compute_modes(kernel, id)?;
        if let Some(hint) = about("vec_type_hint").and_then(|node| vector_type_hint(node.operand(0)?.value()?.ty())) {
            self.execution_mode(id, ExecutionMode::VecTypeHint, &[hint])?;
        }
        let mut is_uncontracted = self.survey.uncontracted.contains(&kernel);
        for &node in modes {
            let words: Vec<_> = words_of(node).collect();
            let stated =
                words.split_first().and_then(|(&mode, operands)| Some((ExecutionMode::from_u32(mode)?, operands)));
            match stated.ok_or_else(|| Refusal::unsupported(format!("the execution mode {words:?}")))? {
                (ExecutionMode::ContractionOff, _) => is_uncontracted = true,
                (mode, operands) => self.execution_mode(id, mode, operands)?,
            }
        }
        self.state_contraction(id, is_uncontracted)?;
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

    pub(super) fn execution_mode(&mut self, id: Id, mode: ExecutionMode, operands: &[u32]) -> Result<()> {
        grammar::of_mode(mode).map(|feature| self.build.writer.require(feature)).transpose()?;
        self.build.writer.require_any(&Operand::ExecutionMode(mode).required_capabilities())?;
        self.build.writer.execution_modes.push_parts(Op::ExecutionMode, &[id, mode as u32], operands);
        Ok(())
    }

    fn state_contraction(&mut self, id: Id, is_uncontracted: bool) -> Result<()> {
        let is_off = match self.build.writer.options.contraction {
            Contraction::AsWritten => is_uncontracted,
            Contraction::Off => true,
            Contraction::Fast => false,
        };
        if is_off {
            self.execution_mode(id, ExecutionMode::ContractionOff, &[])?;
        }
        Ok(())
    }

    /// An entry point that calls the constructors, or the destructors. SPIR-V gives several no order.
    fn run_in_order(&mut self, mode: ExecutionMode, name: &str, functions: &[Function<'m>]) -> Result<Id> {
        let heads: Vec<_> = functions.iter().map(|&function| self.declared(function)).collect::<Result<_>>()?;
        let declared =
            Declared { id: self.build.writer.id(), result: self.build.types.get(Kind::Void), parameters: Vec::new() };
        let (section, _) = self.build.bare_head(&declared, FunctionControl::NONE);
        self.build.writer.name(declared.id, name.as_bytes());
        self.build.define(section, |build| {
            for head in heads {
                head.body().call(build, &[], None);
            }
            None
        });
        self.execution_mode(declared.id, mode, &[])?;
        let is_uncontracted = functions.iter().any(|function| self.survey.uncontracted.contains(function));
        self.state_contraction(declared.id, is_uncontracted).map(|()| declared.id)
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
