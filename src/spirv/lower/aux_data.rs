//! NonSemantic.AuxData: the attributes and metadata of functions and variables, for a reader to put back.

use rspirv::spirv::Op;
use rustc_hash::FxHashMap;

use super::Lowering;
use crate::llvm::{Global, Node, ValueKind};
use crate::spirv::Result;
use crate::spirv::writer::{Id, MAX_WORDS};
use crate::{Version, llvm};

/// The instruction for an attribute is the one after that for metadata.
const FUNCTION_METADATA: u32 = 0;
const VARIABLE_METADATA: u32 = 2;

/// The module holds these in its own terms.
const STATED: [&str; 3] = ["dbg", "spirv.Decorations", "spirv.ParameterDecorations"];

impl<'m> Lowering<'m, '_, '_> {
    /// It goes after all functions, because a non-semantic instruction may not refer forward.
    pub fn write_aux_data(&mut self) -> Result<()> {
        let functions = self.symbols.module.functions().filter_map(|function| {
            Some((function.global(), self.symbols.signatures.get(&function)?.body().declared.id, FUNCTION_METADATA))
        });
        let variables =
            self.symbols.module.variables().filter_map(|global| {
                Some((global, self.symbols.constants.get(&global.value())?.id, VARIABLE_METADATA))
            });
        let symbols: Vec<(Global<'m>, Id, u32)> = functions.chain(variables).collect();
        let mut strings = FxHashMap::default();
        for (global, id, metadata) in symbols {
            for (name, value) in global.attributes() {
                let texts = [name, value].into_iter().filter(|text| !text.is_empty());
                let operands: Vec<_> = texts.map(|text| self.aux_string(&mut strings, text)).collect();
                self.aux_instruction(metadata + 1, id, &operands);
            }
            let module = self.symbols.module;
            let named = |(kind, node)| (String::from_utf8_lossy(module.name_of(kind)).into_owned(), node);
            for (name, node) in global
                .value()
                .all_attachments()
                .into_iter()
                .map(named)
                .filter(|(name, _)| !STATED.contains(&name.as_str()))
            {
                let is_flat = |operand: Option<Node<'m>>| {
                    operand.is_some_and(|operand| {
                        operand.kind() == llvm::Kind::String
                            || operand
                                .value()
                                .is_some_and(|value| matches!(value.kind(), ValueKind::Scalar | ValueKind::Undefined))
                    })
                };
                // The set has no form for a nested node.
                if node.kind() == llvm::Kind::Tuple
                    && node.operands().len() < MAX_WORDS - 8
                    && node.operands().all(is_flat)
                {
                    let mut operands = vec![self.aux_string(&mut strings, name)];
                    for operand in node.operands().flatten() {
                        operands.push(match operand.value() {
                            Some(value) => self.operand(value)?.id,
                            None => {
                                self.aux_string(&mut strings, String::from_utf8_lossy(operand.bytes()).into_owned())
                            }
                        });
                    }
                    self.aux_instruction(metadata, id, &operands);
                }
            }
        }
        Ok(())
    }

    fn aux_string(&mut self, strings: &mut FxHashMap<String, Id>, text: String) -> Id {
        *strings.entry(text).or_insert_with_key(|text| self.build.writer.string(text))
    }

    fn aux_instruction(&mut self, instruction: u32, symbol: Id, operands: &[Id]) {
        if self.build.writer.version() < Version::V1_6 {
            self.build.writer.declare_extension("SPV_KHR_non_semantic_info");
        }
        let head = [
            self.build.writer.void_type(),
            self.build.writer.id(),
            self.build.writer.import("NonSemantic.AuxData"),
            instruction,
            symbol,
        ];
        self.build.writer.definitions.push_parts(Op::ExtInst, &head, operands);
    }
}
